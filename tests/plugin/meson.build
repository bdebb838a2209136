foreach name : ['settings', 'build']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin]),
    suite: 'plugin', env: test_env)
endforeach
