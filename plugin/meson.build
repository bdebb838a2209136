plugin = declare_dependency(
  dependencies: [navigator, exports, props],
  link_with: static_library('plugin',
    'report/colouring.c', 'report/findings.c', 'report/stretches.c', 'report/warning_tree.c',
    'report/wording.c',
    'config/agents.c', 'config/export_options.c', 'config/profile_draft.c',
    'config/profile_draft_save.c', 'config/schema.c', 'config/settings.c',
    'entities/fall.c', 'entities/fields.c', 'entities/names.c', 'entities/pairs.c',
    'entities/targets.c',
    'gather/brushes.c', 'gather/cache.c', 'gather/devices.c', 'gather/elements.c', 'gather/fixtures.c',
    'gather/gather.c', 'gather/gravity.c',
    'gather/keys.c', 'gather/movers.c', 'gather/plugin_call.c',
    'gather/plugins.c', 'gather/props.c', 'gather/pushes.c', 'gather/sheets.c',
    'gather/skipped.c', 'gather/teleporters.c',
    'analysis/diff.c', 'analysis/diff_connections.c', 'analysis/diff_ground.c',
    'analysis/largest_body.c', 'analysis/obstacle.c',
    'analysis/promises.c', 'analysis/reach.c', 'analysis/spawn.c', 'analysis/standpoint.c',
    'analysis/storeys.c',
    'build/build.c', 'build/dump.c', 'build/incremental.c',
    'sectors/world_build.c', 'sectors/world_file.c', 'sectors/world_file_edit.c',
    dependencies: [navigator, exports, props, gmodule], gnu_symbol_visibility: 'hidden'))

install_headers('geometry.h', subdir: 'brushnav')
