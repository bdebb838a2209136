plugin = declare_dependency(
  dependencies: [navigator, exports, props],
  link_with: static_library('plugin',
    'config/agents.c', 'build/build.c', 'report/warning_tree.c', 'report/colouring.c', 'analysis/diff.c', 'analysis/diff_connections.c',
    'analysis/diff_ground.c', 'config/profile_draft.c', 'config/profile_draft_save.c', 'build/dump.c', 'config/export_options.c', 'entities/fields.c',
    'report/findings.c', 'gather/gather.c', 'gather/elements.c', 'gather/keys.c', 'gather/skipped.c', 'gather/brushes.c', 'gather/devices.c', 'gather/props.c',
    'gather/fixtures.c', 'gather/plugin_call.c', 'gather/plugins.c', 'build/incremental.c',
    'gather/sheets.c', 'gather/movers.c', 'analysis/largest_body.c', 'entities/pairs.c', 'analysis/promises.c', 'analysis/reach.c',
    'config/schema.c', 'config/settings.c', 'analysis/storeys.c', 'report/stretches.c', 'entities/targets.c',
    'report/wording.c', 'sectors/world_file.c', 'sectors/world_build.c', 'sectors/world_file_edit.c',
    dependencies: [navigator, exports, props, gmodule], gnu_symbol_visibility: 'hidden'))

install_headers('geometry.h', subdir: 'brushnav')
