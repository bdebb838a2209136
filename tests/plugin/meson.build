foreach name : ['settings', 'build', 'colouring', 'draft', 'edits']
  test(name, executable(name, name + '.c', dependencies: [map_fixture, plugin],
      c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())),
    suite: 'plugin', env: test_env, timeout: 300)
endforeach
