# What each shipped game makes of its classes, textures and bodies, on small levels.
foreach name : ['bodies_id_tech', 'bodies_quake', 'bodies_source', 'classes', 'definitions',
    'guess', 'id_tech', 'leaks', 'movers', 'prop_placement', 'quake', 'source']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin],
      c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      link_with: level_fixture),
    suite: 'games', env: test_env, timeout: 300)
endforeach

foreach name : ['logic_half_life', 'logic_id_tech', 'logic_source']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, play]),
    suite: 'games', env: test_env, timeout: 300)
endforeach
