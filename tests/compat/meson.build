test('old_client', executable('client', 'client.c',
    c_args: '-DSTORED_FOLDER="@0@"'.format(meson.project_source_root() / 'tests/stored/1.0.0'),
    dependencies: [test_main, libm], link_with: libbrushnav),
  suite: 'compat', env: test_env, timeout: 120)

test('old_headers', python,
  args: ['-B', files('headers.py'), meson.project_source_root(), cc.cmd_array()], suite: 'compat')

old_geometry_plugin = shared_module('old.geometry', 'geometry_plugin.c',
  name_prefix: '', gnu_symbol_visibility: 'hidden')
test('old_scripts', python, args: ['-B', files('command_line.py')], suite: 'compat', timeout: 120,
  depends: [brushnav, plan_module, old_geometry_plugin],
  env: plan_env + {'BRUSHNAV': brushnav.full_path(), 'PLUGIN_FOLDER': meson.current_build_dir()})

if with_editor
  subdir('addon')
  test('old_addon', executable('hosting', 'hosting.c',
      c_args: '-DADDON_FOLDER="@0@"'.format(old_addon_folder),
      dependencies: [map_fixture, host_core]),
    suite: 'compat', env: test_env, depends: old_addon)
endif
