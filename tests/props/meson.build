test('props', executable('props', 'props.c', dependencies: [map_fixture, props]),
  suite: 'props', env: test_env)
