foreach name : ['geom', 'sheet']
  test(name, executable(name, name + '.c', dependencies: [test_main, geom]),
    suite: 'geom', env: test_env)
endforeach
