foreach name : ['bands', 'changes', 'order', 'time_field', 'times']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, play],
      link_with: level_fixture),
    suite: 'questions', env: test_env, timeout: 300)
endforeach
