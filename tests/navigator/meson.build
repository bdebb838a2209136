world = declare_dependency(
  dependencies: stage,
  link_with: static_library('world', 'scenes.c', dependencies: stage))

foreach name : ['navigator', 'things', 'incremental', 'sectors']
  test(name, executable(name, name + '.c', dependencies: world),
    suite: 'navigator', env: test_env, timeout: 120)
endforeach

tsan = static_library('tsan', 'tsan.c', dependencies: glib, build_by_default: false)
stress_wrappers = []
stress_wraps = []
if get_option('b_sanitize') == 'thread'
  stress_wrappers += tsan
  foreach name : ['g_mutex_lock', 'g_mutex_unlock', 'g_cond_wait', 'g_cond_wait_until',
      'g_atomic_rc_box_release_full']
    stress_wraps += '-Wl,--wrap=' + name
  endforeach
endif
test('stress', executable('stress', 'stress.c', dependencies: world, link_whole: stress_wrappers,
    link_args: stress_wraps),
  suite: 'navigator', env: test_env, timeout: 300)

test('measuring_version', find_program('measuring_version.py'), suite: 'navigator')
