threads = dependency('threads')
geom = declare_dependency(
  include_directories: root,
  dependencies: [libm, threads],
  link_with: static_library('geom', '../base/arena.c', '../base/heap.c', 'hull.c', 'index.c', 'merge.c', '../base/sort.c',
    'polygon.c', 'sheet.c', 'slab.c', '../base/thread.c',
    include_directories: root, dependencies: [libm, threads], c_args: hot_args,
    gnu_symbol_visibility: 'hidden'))
