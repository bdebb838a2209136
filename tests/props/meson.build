foreach name : ['files', 'formats', 'props']
  test('props-' + name, executable(name, name + '.c', 'binary.c', dependencies: [map_fixture, props]),
    suite: 'props', env: test_env)
endforeach
