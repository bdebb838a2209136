# Each finding on small levels, and whole verdicts on random ones.
foreach name : ['finish', 'goals', 'marks', 'monsters', 'random', 'rules', 'softlocks', 'traps',
    'wiring']
  test('play_' + name,
    executable(name, name + '.c', name == 'random' ? 'maze.c' : [], dependencies: [map_fixture, play]),
    suite: 'play', env: test_env, timeout: 300)
endforeach
