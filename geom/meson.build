geom = declare_dependency(
  include_directories: root,
  dependencies: libm,
  link_with: static_library('geom', 'arena.c', 'heap.c', 'hull.c', 'index.c', 'merge.c', 'polygon.c',
    'sheet.c', 'slab.c',
    include_directories: root, dependencies: libm, gnu_symbol_visibility: 'hidden'))
