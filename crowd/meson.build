crowd_sources = [
  'bodies/avoidance.c',
  'bodies/crowd.c',
  'bodies/falls.c',
  'bodies/goals.c',
  'bodies/grid.c',
  'bodies/steering.c',
  'bodies/step.c',
  'bodies/traversal.c',
  'corners.c',
  'corridor.c',
  'corridor_legs.c',
  'pathfinder.c',
  'field.c',
  'field_inbound.c',
  'field_tree.c',
  'field_way.c',
]
crowd = crowd_sources.length() == 0 ? navigator : declare_dependency(
  dependencies: navigator,
  link_with: static_library('crowd', crowd_sources,
    dependencies: navigator, gnu_symbol_visibility: 'hidden'))
