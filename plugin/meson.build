plugin = declare_dependency(
  dependencies: [navigator, props],
  link_with: static_library('plugin',
    'agents.c', 'build.c', 'fields.c', 'findings.c', 'gather.c', 'gather_brushes.c',
    'gather_prop.c', 'schema.c', 'settings.c', 'wording.c',
    dependencies: [navigator, props], gnu_symbol_visibility: 'hidden'))
