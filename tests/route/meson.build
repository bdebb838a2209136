test('verdict', executable('verdict', 'verdict.c', dependencies: stage),
  suite: 'route', env: test_env)
