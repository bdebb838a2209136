measure = declare_dependency(
  dependencies: geom,
  link_with: static_library('measure',
    'beam.c', 'column.c', 'cut.c', 'disc.c', 'element.c', 'envelope.c', 'flood.c', 'airways.c', 'islands.c', 'pockets.c', 'renew.c', 'trace.c', 'floor.c',
    'join.c', 'neck.c', 'patch.c', 'pieces.c', 'portal.c', 'site.c', 'space.c', 'survey.c',
    'buried.c', 'headroom.c', 'liquid.c', 'travel_cost.c', 'slope.c', 'volume.c', 'wall.c', 'width.c',
    dependencies: geom, c_args: hot_args, gnu_symbol_visibility: 'hidden'))
