threads = dependency('threads')
geom = declare_dependency(
  include_directories: root,
  dependencies: [libm, threads],
  link_with: static_library('geom', 'arena.c', 'heap.c', 'hull.c', 'index.c', 'merge.c', 'order.c',
    'polygon.c', 'sheet.c', 'slab.c', 'thread.c',
    include_directories: root, dependencies: [libm, threads], c_args: hot_args,
    gnu_symbol_visibility: 'hidden'))
