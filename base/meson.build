# Compiled in from its header, which saves loading one more library at start-up.
xxhash = dependency('libxxhash').partial_dependency(compile_args: true)
threads = dependency('threads')

base = declare_dependency(
  include_directories: root,
  dependencies: [libm, threads, glib],
  link_with: static_library('base', 'arena.c', 'hash.c', 'heap.c', 'sort.c', 'thread.c',
    include_directories: root, dependencies: [libm, threads, glib, xxhash], c_args: hot_args,
    gnu_symbol_visibility: 'hidden'))
