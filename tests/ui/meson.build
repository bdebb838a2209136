if not with_driver
  subdir_done()
endif

foreach name : ['fill', 'live', 'fixing', 'panel', 'pages', 'reports', 'routes']
  test(name, executable(name, name + '.c',
      c_args: ['-DADDON_FOLDER="@0@"'.format(meson.project_build_root() / 'ui'),
        '-DTABLE_FOLDER="@0@"'.format(example_folder)],
      dependencies: [driver, gtk, plugin]),
    suite: 'ui', depends: [editor, navigation_addon, table_example], timeout: 600, priority: 1,
    env: window_env + {'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.supp'})
endforeach
