# Locations, paths, fields and crowds, mostly through the public header.

test('crowd_stress', executable('crowd_stress', 'stress.c', dependencies: [test_main, static_brushnav],
    link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'crowd', env: test_env, timeout: 120)
test('crowd', executable('crowd', 'crowd.c', 'crowd_calls.c', 'trial.c',
    dependencies: [route_checks, static_brushnav], link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'library', env: test_env, timeout: 120)

test('fields', executable('fields', 'fields.c', dependencies: [test_main, static_brushnav],
    link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'crowd', env: test_env, timeout: 120)

counted = []
foreach name : ['malloc', 'g_malloc', 'g_malloc0', 'g_malloc_n', 'g_malloc0_n']
  counted += '-Wl,--wrap=' + name
endforeach
test('paths', executable('paths', 'paths.c', 'corridors.c', 'path_world.c',
    dependencies: [route_checks, static_brushnav], link_whole: tsan_wrappers,
    link_args: tsan_link_args + counted),
  suite: 'crowd', env: test_env, timeout: 120)
