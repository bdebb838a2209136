cairo = [dependency('cairo'), dependency('cairo-svg', version: '>= 1.16')]
plan_library = static_library('plan', 'plan/plan.c', 'plan/changes.c', 'plan/ground.c', 'plan/labels.c',
  dependencies: [navigator, cairo], gnu_symbol_visibility: 'hidden')
plan = declare_dependency(dependencies: [navigator, cairo], link_with: plan_library)

plan_module = shared_module('brushnav-plan',
  link_whole: plan_library,
  dependencies: [navigator, cairo],
  name_prefix: '',
  install: true,
  install_dir: module_folder)

exports = declare_dependency(
  dependencies: navigator,
  link_with: static_library('exports',
    'detour/tile_set.c', 'detour/areas.c', 'detour/tile.c', 'obj/dump.c', 'mesh/ear_clipping.c', 'portal_and_point_files.c',
    'export.c', 'file_set.c', 'godot/scene.c', 'godot/grid.c', 'godot/collapse.c', 'godot/weld.c',
    'obj/level.c', 'mesh/overlay.c', 'mesh/links.c', 'mesh/merge.c', 'mesh/poly_mesh.c', 'mesh/shared_edges.c',
    'mesh/tiles.c', 'obj/text.c', 'obj/coloured.c', 'common/writing.c',
    dependencies: navigator, gnu_symbol_visibility: 'hidden'))
