route = declare_dependency(
  dependencies: measure,
  link_with: static_library('route',
    'mesh/sweep.c', 'mesh/nearby.c', 'diagnose/blocker.c', 'mesh/body.c', 'search/visibility_cache.c', 'search/corridor.c', 'diagnose/near_misses.c', 'query/reachable.c', 'diagnose/traps.c', 'links/device.c', 'mesh/erode.c',
    'fill.c', 'links/push_flight.c', 'diagnose/bottleneck_graph.c', 'hub_tables/glimpses.c', 'hub_tables/graph.c', 'hub_tables/hubs.c', 'links/jumps_and_drops.c', 'link.c',
    'hub_tables/lookup.c', 'mesh/navmesh.c', 'diagnose/violation.c', 'query/nearest_location.c', 'search/waypoints.c', 'query/locate.c', 'mesh/adjacency.c',
    'query/random_location.c', 'hub_tables/ranking.c', 'links/entity_links.c', 'diagnose/relaxed_cells.c', 'search/astar.c', 'search/bypass.c', 'search/visibility.c',
    'query/raycast.c', 'search/funnel.c', 'hub_tables/tables.c', 'search/nodes.c', 'verdict.c', 'mesh/agent_space.c',
    dependencies: measure, c_args: hot_args, gnu_symbol_visibility: 'hidden'))
