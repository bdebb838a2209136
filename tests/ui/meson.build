if not with_driver
  subdir_done()
endif

# LeakSanitizer can crash on the thread-local storage of the libraries that Mesa loads.
leak_options = {'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.supp'}

foreach name : ['fill', 'live', 'fixing', 'panel', 'pages', 'reports', 'routes']
  test(name, executable(name, name + '.c',
      c_args: ['-DADDON_FOLDER="@0@"'.format(meson.project_build_root() / 'ui'),
        '-DTABLE_FOLDER="@0@"'.format(example_folder)],
      dependencies: [driver, gtk, plugin]),
    suite: 'ui', depends: [editor, navigation_addon, table_example], timeout: 600, priority: 1,
    env: window_env + leak_options)
endforeach
