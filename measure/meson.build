measure = declare_dependency(
  dependencies: geom,
  link_with: static_library('measure',
    'portals/beam.c', 'cells/column.c', 'cells/cut.c', 'width/disc.c', 'element.c', 'width/envelope.c', 'flood/flood.c', 'flood/airflow.c', 'floor/islands.c', 'flood/pockets.c', 'floor/update.c', 'floor/dependencies.c', 'floor/floor.c',
    'floor/join.c', 'width/neck.c', 'patch.c', 'cells/pieces.c', 'portals/portal.c', 'width/site.c', 'portals/space.c', 'width/make_patches.c',
    'cells/buried.c', 'cells/headroom.c', 'cells/liquid.c', 'cells/travel_cost.c', 'slope.c', 'cells/volume.c', 'floor/wall.c', 'width_formula.c',
    dependencies: geom, c_args: hot_args, gnu_symbol_visibility: 'hidden'))
