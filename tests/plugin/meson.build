foreach name : ['settings', 'build', 'instances', 'colouring', 'draft', 'edits', 'incremental', 'gather_cache']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin],
      c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())),
    suite: 'plugin', env: test_env, timeout: 300)
endforeach

level_fixture = static_library('level_fixture', 'level.c', dependencies: [map_fixture, plugin])
foreach name : ['devices', 'hatches_and_rides', 'dialects', 'fixtures', 'reach', 'promises', 'props', 'diff',
  'convert']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin],
      link_with: level_fixture),
    suite: 'plugin', env: test_env, timeout: 300)
endforeach

test('dump', executable('dump', 'dump.c', dependencies: [map_fixture, plugin, dependency('gio-2.0')]),
  suite: 'plugin', env: test_env)

raising_plugin = shared_module('raising.geometry', 'raising_plugin.c',
  include_directories: root, name_prefix: '', gnu_symbol_visibility: 'hidden')
test('geometry_plugins', executable('geometry_plugins', 'geometry_plugins.c', dependencies: [map_fixture, plugin],
    link_with: level_fixture,
    c_args: '-DPLUGIN_FOLDERS="@0@:@1@"'.format(example_folder, meson.current_build_dir())),
  suite: 'plugin', env: test_env, depends: [table_example, raising_plugin])

test('world', executable('world_file', 'world.c', dependencies: [map_fixture, plugin, static_brushnav]),
  suite: 'plugin', env: test_env)
