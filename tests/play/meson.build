# Each finding on small levels, and whole verdicts on random ones.
foreach name : ['play_finish', 'play_goals', 'play_marks', 'play_monsters', 'play_random', 'play_rules',
    'play_softlocks', 'play_traps', 'play_wiring']
  own = name.substring(5)
  test(name,
    executable(own, own + '.c', own == 'random' ? 'maze.c' : [], dependencies: [map_fixture, play]),
    suite: 'play', env: test_env, timeout: 300)
endforeach
