map_fixture = declare_dependency(
  dependencies: [test_main, map],
  link_with: static_library('map_fixture', 'fixture.c', dependencies: [check, map]))

foreach name : ['reader', 'game']
  test(name, executable(name, name + '.c', dependencies: map_fixture), suite: 'map', env: test_env)
endforeach
