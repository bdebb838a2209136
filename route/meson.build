route = declare_dependency(
  dependencies: measure,
  link_with: static_library('route',
    'air.c', 'around.c', 'blame.c', 'body.c', 'chart.c', 'corridor.c', 'near_misses.c', 'reachable.c', 'traps.c', 'device.c', 'draw_back.c',
    'fill.c', 'flight.c', 'gates.c', 'glimpses.c', 'graph.c', 'hubs.c', 'leaps.c', 'link.c',
    'lookup.c', 'mesh.c', 'miss.c', 'nearest_spot.c', 'path.c', 'place.c', 'quilt.c',
    'random_spot.c', 'ranking.c', 'rides.c', 'rough.c', 'search.c', 'sidestep.c', 'sight.c',
    'straight_walk.c', 'straighten.c', 'tables.c', 'turns.c', 'verdict.c', 'walker.c',
    dependencies: measure, c_args: hot_args, gnu_symbol_visibility: 'hidden'))
