foreach name : ['containers', 'parallel', 'atomic_file']
  test(name, executable(name, name + '.c', dependencies: [test_main, base],
      link_whole: tsan_wrappers, link_args: tsan_link_args),
    suite: 'base', env: test_env)
endforeach
