plugin = declare_dependency(
  dependencies: [navigator, props],
  link_with: static_library('plugin',
    'agents.c', 'build.c', 'causes.c', 'colouring.c', 'draft.c', 'draft_file.c', 'fields.c',
    'findings.c', 'gather.c', 'gather_brushes.c', 'gather_prop.c', 'ini_edit.c', 'schema.c',
    'settings.c', 'storeys.c', 'wording.c',
    dependencies: [navigator, props], gnu_symbol_visibility: 'hidden'))
