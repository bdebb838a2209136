geom = declare_dependency(
  dependencies: base,
  link_with: static_library('geom',
    'box_index.c', 'hull.c', 'index.c', 'merge.c', 'polygon.c', 'sheet.c', 'slab.c',
    dependencies: base, c_args: hot_args, gnu_symbol_visibility: 'hidden'))
