# Not JSON-GLib, which brings in nine libraries that every start would have to load.
jansson = dependency('jansson')
integrations = declare_dependency(
  dependencies: [plugin, jansson],
  link_with: static_library('integrations',
    'ent.c', 'fgd.c', 'fgd_outline.c', 'gamepack.c', 'hammer.c', 'json_list.c',
    'netradiant.c', 'trenchbroom.c',
    'changes.c', 'def.c', 'definitions.c', 'editor.c', 'install.c', 'layer.c', 'merge.c',
    'overlay.c', 'steps.c', 'traces.c', 'xml.c',
    'darkradiant.c', 'darkradiant_files.c',
    dependencies: [plugin, jansson], gnu_symbol_visibility: 'hidden'))
