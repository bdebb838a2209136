cairo = [dependency('cairo'), dependency('cairo-svg', version: '>= 1.16')]
plan_needs = [navigator, cairo, dependency('libpng')]
plan_library = static_library('plan',
  'plan/changes.c', 'plan/ground.c', 'plan/labels.c', 'plan/outline.c', 'plan/plan.c',
  'plan/png.c',
  dependencies: plan_needs, gnu_symbol_visibility: 'hidden')
plan = declare_dependency(dependencies: plan_needs, link_with: plan_library)

plan_module = shared_module('brushnav-plan',
  link_whole: plan_library,
  dependencies: plan_needs,
  name_prefix: '',
  install: true,
  install_dir: module_folder)

exports = declare_dependency(
  dependencies: navigator,
  link_with: static_library('exports',
    'common/writing.c',
    'mesh/ear_clipping.c', 'mesh/links.c', 'mesh/merge.c', 'mesh/needless_links.c',
    'mesh/overlay.c', 'mesh/poly_mesh.c', 'mesh/shared_edges.c', 'mesh/tiles.c',
    'obj/coloured.c', 'obj/dump.c', 'obj/level.c', 'obj/text.c',
    'detour/areas.c', 'detour/tile.c', 'detour/tile_set.c',
    'godot/collapse.c', 'godot/grid.c', 'godot/height_error.c', 'godot/scene.c', 'godot/weld.c',
    'export.c', 'file_set.c', 'portal_and_point_files.c',
    dependencies: navigator, gnu_symbol_visibility: 'hidden'))
