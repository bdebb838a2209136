plugin = declare_dependency(
  dependencies: [navigator, exports, props],
  link_with: static_library('plugin',
    'agents.c', 'build.c', 'causes.c', 'colouring.c', 'diff.c', 'diff_connections.c',
    'diff_ground.c', 'draft.c', 'draft_file.c', 'dump.c', 'exporting.c', 'fields.c',
    'findings.c', 'gather.c', 'gather_elements.c', 'gather_keys.c', 'gather_skipped.c', 'gather_brushes.c', 'gather_device.c', 'gather_prop.c',
    'gather_fixture.c', 'gather_hook.c', 'hooks.c', 'keeper.c',
    'gather_sheet.c', 'gather_travel.c', 'largest.c', 'pairs.c', 'promises.c', 'reach.c',
    'schema.c', 'settings.c', 'storeys.c', 'stretches.c', 'targets.c',
    'wording.c', 'world.c', 'world_build.c', 'world_edit.c',
    dependencies: [navigator, exports, props, gmodule], gnu_symbol_visibility: 'hidden'))

install_headers('geometry.h', subdir: 'brushnav')
