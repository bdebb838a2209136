test('geom', executable('geom', 'geom.c', dependencies: [test_main, geom]),
  suite: 'geom', env: test_env)
