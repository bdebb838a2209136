foreach name : ['settings', 'build', 'instances', 'colouring', 'draft', 'edits']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin],
      c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())),
    suite: 'plugin', env: test_env, timeout: 300)
endforeach

level_fixture = static_library('level_fixture', 'level.c', dependencies: [map_fixture, plugin])
foreach name : ['devices', 'dialects', 'reach', 'promises', 'props', 'diff']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin],
      link_with: level_fixture),
    suite: 'plugin', env: test_env, timeout: 300)
endforeach

test('dump', executable('dump', 'dump.c', dependencies: [map_fixture, plugin, dependency('gio-2.0')]),
  suite: 'plugin', env: test_env)
