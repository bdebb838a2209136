test('verdict', executable('verdict', 'verdict.c', dependencies: stage),
  suite: 'route', env: test_env)

# These brute-force searches are most of the tests' time, so they are optimized in every build.
always_optimized = ['optimization=2']
sweep = declare_dependency(
  dependencies: navigator,
  link_with: static_library('sweep', 'disturb.c', 'solids.c', 'sweep.c', dependencies: navigator,
    override_options: always_optimized))
route_checks = declare_dependency(
  dependencies: [stage, sweep],
  link_with: static_library('route_checks', 'route_checks.c', 'floor_sample.c', 'lattice.c',
    'door_scenes.c', 'random_scenes.c', 'wander.c',
    dependencies: [stage, sweep], override_options: always_optimized))

foreach name : ['sweep_faults', 'walk', 'blockers', 'swim', 'jumps_and_drops', 'entity_links',
    'steering', 'turned_links', 'reach', 'searched', 'taut',
    'bottleneck_graph', 'clip', 'polygons', 'sheets', 'rounding', 'switches', 'switched_links',
    'switched_queries', 'surface']
  test(name, executable(name, name + '.c', dependencies: route_checks,
      link_whole: tsan_wrappers, link_args: tsan_link_args),
    suite: 'route', env: test_env, timeout: 120)
endforeach

foreach name : ['updates', 'link_updates']
  test(name, executable(name, name + '.c', dependencies: [route_checks, navigator_scenes],
      link_whole: tsan_wrappers, link_args: tsan_link_args),
    suite: 'route', env: test_env, timeout: 120)
endforeach

sweep_maps = executable('sweep_maps', 'sweep_maps.c', dependencies: [bench_level, sweep])
disturb_maps = executable('disturb_maps', 'disturb_maps.c', dependencies: [bench_level, sweep])
