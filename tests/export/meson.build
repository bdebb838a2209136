test('plan', executable('plan', 'plan.c', dependencies: [map_fixture, plan]),
  suite: 'export', env: test_env)
