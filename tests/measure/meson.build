stage = declare_dependency(
  dependencies: [test_main, navigator],
  link_with: static_library('stage', 'stage.c', dependencies: [test_main, navigator]))

foreach name : ['ground', 'inside', 'width', 'seams', 'random']
  test(name, executable(name, name + '.c', dependencies: stage),
    suite: 'measure', env: test_env, timeout: 120)
endforeach
