test('stored', python, args: ['-B', files('stored.py'), brushnav], suite: 'stored', env: test_env,
  timeout: 120)
test('setup_records', python, args: ['-B', files('setup_records.py')], suite: 'stored',
  env: test_env + {'BRUSHNAV': brushnav.full_path()}, depends: brushnav, timeout: 120)

if with_editor and with_driver
  test('preferences', executable('preferences', 'preferences.c', dependencies: driver),
    suite: 'stored', env: window_env, depends: editor, timeout: 600)
endif
