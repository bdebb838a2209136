bench_level = declare_dependency(
  dependencies: plugin,
  link_with: static_library('bench_level', 'level.c', dependencies: plugin))
# For both sides of a comparison: the clocks, the chase, and the command line's allocator settings.
bench_common = declare_dependency(include_directories: root, dependencies: libm,
  link_with: static_library('bench_common', 'chase.c', 'stopwatch.c', '../cli/common/huge_pages.c',
    c_args: '-D_DEFAULT_SOURCE', include_directories: root))

executable('walk', 'walk.c', dependencies: [bench_level, bench_common])
executable('game', 'game.c', 'world.c', dependencies: [static_brushnav, bench_level, bench_common])
executable('crowd', 'crowd.c', 'world.c', dependencies: [public_library, glib, bench_common])
if cc.has_function('mallinfo2')
  executable('stream', 'stream.c', 'world.c', dependencies: [static_brushnav, bench_common])
endif

# Recast is only what we are measured against, so nothing else needs it or C++.
recast = cc.find_library('Recast', required: false)
if recast.found() and add_languages('cpp', required: false, native: false)
  cpp = meson.get_compiler('cpp')
  recast_headers = '/usr/include/recastnavigation'
  if cpp.has_header(recast_headers / 'Recast.h')
    executable('recast', 'recast.cpp',
      cpp_args: ['-isystem', recast_headers],
      dependencies: [cpp.find_library('Recast'), cpp.find_library('Detour'), bench_common],
      override_options: ['cpp_std=c++17', 'optimization=2'])
    executable('detour_crowd', 'detour_crowd.cpp',
      cpp_args: ['-isystem', recast_headers],
      dependencies: [cpp.find_library('DetourCrowd'), cpp.find_library('Detour'), bench_common],
      override_options: ['cpp_std=c++17', 'optimization=2'])
  endif
endif

if with_editor
  executable('drag', 'drag.c', dependencies: [bench_level, host_core, gtk])
endif
