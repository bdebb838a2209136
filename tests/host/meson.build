host_test_args = [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DEDITOR_PROGRAM="@0@"'.format(editor.full_path()),
  '-DCOMMAND_PROGRAM="@0@"'.format(brushnav.full_path()),
  '-DEXAMPLE_FOLDER="@0@"'.format(meson.current_build_dir()),
  '-DBUILT_ADDON_FOLDER="@0@"'.format(meson.project_build_root() / 'ui'),
  '-DTEST_HOME="@0@"'.format(meson.current_build_dir() / 'home'),
]

example_addons = []
foreach name, args : {'example': [], 'future': ['-DREVISION=2']}
  example_addons += shared_module(name, 'example_addon.c', c_args: args,
    include_directories: root, name_prefix: '', gnu_symbol_visibility: 'hidden')
endforeach

# Each sub-folder lists its tests: those of the model, and those that drive the window.
model_tests = {'addons': files('addons.c')}
window_tests = {}
foreach folder : ['view', 'edits', 'windows']
  subdir(folder)
endforeach

foreach name, sources : model_tests
  test(name, executable(name, sources,
      c_args: host_test_args, dependencies: [map_fixture, host_core]),
    suite: 'host', env: test_env, depends: example_addons)
endforeach

xvfb = find_program('Xvfb', required: get_option('tests'))
xtst = dependency('xtst', required: get_option('tests'))
with_driver = xvfb.found() and xtst.found()
if not with_driver
  subdir_done()
endif

subdir('finder')
driver_needs = [map_fixture, host_core, xtst, dependency('x11'), dependency('cairo'),
  dependency('gio-2.0')]
driver = declare_dependency(
  compile_args: host_test_args,
  dependencies: driver_needs,
  link_with: static_library('driver', 'driver.c', 'screen.c',
    c_args: host_test_args, dependencies: driver_needs),
  # So that the finder is built for every test that uses the driver.
  sources: custom_target(output: 'finder.stamp', command: ['true'], capture: true, depends: finder))

# With no graphics card, GTK draws its own widgets in half the time through cairo. The viewport is
# OpenGL either way, and `window` keeps GTK's usual renderer.
window_env = test_env + {'GSK_RENDERER': 'cairo'}

foreach name, sources : window_tests
  test(name, executable(name + '-test', sources, dependencies: driver),
    suite: 'host', env: name == 'window' ? test_env : window_env,
    depends: [brushnav, editor, navigation_addon, example_addons], timeout: 600, priority: 1)
endforeach
