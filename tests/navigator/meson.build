test('navigator', executable('navigator', 'navigator.c', dependencies: stage),
  suite: 'navigator', env: test_env, timeout: 120)
