crowd_sources = [
  'corners.c',
]
crowd = crowd_sources.length() == 0 ? navigator : declare_dependency(
  dependencies: navigator,
  link_with: static_library('crowd', crowd_sources,
    dependencies: navigator, gnu_symbol_visibility: 'hidden'))
