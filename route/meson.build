route = declare_dependency(
  dependencies: measure,
  link_with: static_library('route', 'fill.c', 'link.c', 'verdict.c',
    dependencies: measure, gnu_symbol_visibility: 'hidden'))
