foreach name : ['containers', 'parallel', 'atomic_file']
  test(name, executable(name, name + '.c', dependencies: [test_main, base]),
    suite: 'base', env: test_env)
endforeach
