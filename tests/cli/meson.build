test('commands',
  executable('commands', 'commands.c', dependencies: [map_fixture, dependency('json-glib-1.0')]),
  suite: 'cli',
  env: plan_env + {'BRUSHNAV': brushnav.full_path()},
  depends: [brushnav, plan_module])
