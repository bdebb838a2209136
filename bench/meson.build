executable('edit', 'edit.c', dependencies: plugin)

bench_level = declare_dependency(
  dependencies: plugin,
  link_with: static_library('bench_level', 'level.c', dependencies: plugin))
executable('route', 'route.c', dependencies: bench_level)
