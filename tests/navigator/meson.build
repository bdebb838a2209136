navigator_scenes = declare_dependency(
  dependencies: stage,
  link_with: static_library('navigator_scenes', 'scenes.c', dependencies: stage))

foreach name : ['navigator', 'things', 'incremental', 'sectors', 'scheduler', 'router_cache']
  test(name, executable(name, name + '.c', dependencies: navigator_scenes),
    suite: 'navigator', env: test_env, timeout: 120)
endforeach

test('stress', executable('stress', 'stress.c', dependencies: navigator_scenes,
    link_whole: tsan_wrappers, link_args: tsan_link_args),
  suite: 'navigator', env: test_env, timeout: 300)

test('cache_version', find_program('cache_version.py'), suite: 'navigator')
