measure = declare_dependency(
  dependencies: geom,
  link_with: static_library('measure',
    'element.c', 'patch.c', 'slope.c', 'width_formula.c',

    'cells/buried.c', 'cells/column.c', 'cells/cut.c', 'cells/flush.c', 'cells/headroom.c',
    'cells/liquid.c', 'cells/pieces.c', 'cells/travel_cost.c', 'cells/volume.c',
    'cells/weld.c',

    'portals/beam.c', 'portals/locate.c', 'portals/portal.c', 'portals/space.c',

    'flood/airflow.c', 'flood/flood.c', 'flood/pockets.c',

    'floor/dependencies.c', 'floor/floor.c', 'floor/islands.c', 'floor/join.c',
    'floor/update.c', 'floor/wall.c',

    'width/disc.c', 'width/envelope.c', 'width/make_patches.c', 'width/neck.c', 'width/site.c',
    dependencies: geom, c_args: hot_args, gnu_symbol_visibility: 'hidden'))
