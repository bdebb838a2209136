# Compiled in from its header, which saves loading one more library at start-up.
xxhash = dependency('libxxhash').partial_dependency(compile_args: true)

navigator = declare_dependency(
  dependencies: [route, glib],
  link_with: static_library('navigator',
    'bnav.c', 'cache.c', 'codec.c', 'crew.c', 'ground.c', 'hash.c', 'layout.c', 'navigator.c',
    'reach.c', 'repeats.c', 'route.c', 'router.c', 'scene.c', 'spool.c', 'task.c', 'tile.c', 'views.c',
    dependencies: [route, glib, xxhash], gnu_symbol_visibility: 'hidden'))
