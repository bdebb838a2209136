here = '-DHERE="@0@"'.format(meson.current_source_dir())
test('library', executable('library', 'library.c', c_args: here,
    dependencies: [test_main, static_brushnav], link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'library', env: test_env, timeout: 120)

test('out_of_memory', executable('out_of_memory', 'out_of_memory.c',
    dependencies: [test_main, static_brushnav], link_args: '-Wl,--wrap=malloc'),
  suite: 'library', env: test_env, timeout: 120)

test('updates', executable('updates', 'updates.c', dependencies: [test_main, static_brushnav],
    link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'library', env: test_env, timeout: 120)

test('loaded', executable('loaded', 'loaded.c', c_args: here,
    dependencies: [test_main, static_brushnav], link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'library', env: test_env, timeout: 120)

test('locations', executable('locations', 'locations.c', dependencies: [test_main, static_brushnav],
    link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'library', env: test_env, timeout: 120)

test('stepping', executable('stepping', 'stepping.c', dependencies: [test_main, static_brushnav],
    link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'library', env: test_env, timeout: 120)
