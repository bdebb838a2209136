# Not JSON-GLib, which brings in nine libraries that every start would have to load.
jansson = dependency('jansson')
integrations = declare_dependency(
  dependencies: [plugin, jansson],
  link_with: static_library('integrations',
    'definitions/ent.c', 'definitions/fgd.c', 'definitions/fgd_outline.c', 'editors/gamepack.c', 'editors/hammer.c', 'merge/json_outline.c',
    'editors/netradiant.c', 'editors/trenchbroom.c',
    'install/changes.c', 'definitions/def.c', 'definitions/definitions.c', 'editors/editor.c', 'install/install.c', 'overlay/layer.c', 'merge/merge.c',
    'overlay/fill_model.c', 'steps.c', 'overlay/point_files.c', 'merge/xml_outline.c',
    'editors/darkradiant.c', 'editors/darkradiant_files.c',
    dependencies: [plugin, jansson], gnu_symbol_visibility: 'hidden'))
