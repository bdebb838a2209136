test('commands',
  executable('commands', 'commands.c', dependencies: [map_fixture, json_glib]),
  suite: 'cli',
  env: plan_env + {'BRUSHNAV': brushnav.full_path()},
  depends: [brushnav, plan_module])
