test('commands',
  executable('commands', 'commands.c', dependencies: [map_fixture, dependency('json-glib-1.0')]),
  suite: 'cli',
  env: plan_env + {'BRUSHNAV': brushnav.full_path()},
  depends: [brushnav, plan_module])

test('report', executable('report', 'report.c', dependencies: [map_fixture, cairo]),
  suite: 'cli', env: plan_env + {'BRUSHNAV': brushnav.full_path()}, depends: [brushnav, plan_module])

if host_machine.system() != 'windows'
  test('progress',
    executable('progress', 'progress.c', c_args: '-D_XOPEN_SOURCE=700',
      dependencies: [map_fixture, dependency('gio-2.0')]),
    suite: 'cli', env: plan_env + {'BRUSHNAV': brushnav.full_path()},
    depends: [brushnav, plan_module])
endif

foreach name : ['disk_cache', 'watch']
  test(name,
    executable(name, name + '.c', dependencies: [map_fixture, dependency('gio-2.0'), sqlite]),
    suite: 'cli', env: test_env + {'BRUSHNAV': brushnav.full_path()}, depends: brushnav,
    timeout: 120)
endforeach

python = find_program('python3', required: get_option('tests'))
if python.found()
  test('conversion', python, args: ['-B', files('conversion.py'), brushnav.full_path()],
    suite: 'cli', env: test_env, depends: brushnav, timeout: 120)
endif
