bench_level = declare_dependency(
  dependencies: plugin,
  link_with: static_library('bench_level', 'level.c', dependencies: plugin))
quick_benchmarks = [
  executable('edit', 'edit.c', dependencies: bench_level),
  executable('route', 'route.c', dependencies: bench_level),
  executable('switch', 'switch.c', dependencies: [public_library, glib]),
]
# The command line's allocator settings, for both sides of a comparison.
huge_pages = declare_dependency(include_directories: root,
  link_with: static_library('huge_pages', '../cli/common/huge_pages.c',
    c_args: '-D_DEFAULT_SOURCE', include_directories: root))
executable('walk', 'walk.c', dependencies: [bench_level, huge_pages])
if cc.has_function('mallinfo2')
  executable('stream', 'stream.c', dependencies: static_brushnav)
endif

# Recast is only what we are measured against, so nothing else needs it or C++.
recast = cc.find_library('Recast', required: false)
if recast.found() and add_languages('cpp', required: false, native: false)
  cpp = meson.get_compiler('cpp')
  recast_headers = '/usr/include/recastnavigation'
  if cpp.has_header(recast_headers / 'Recast.h')
    executable('recast', 'recast.cpp',
      cpp_args: ['-isystem', recast_headers],
      dependencies: [cpp.find_library('Recast'), cpp.find_library('Detour'), huge_pages],
      override_options: ['cpp_std=c++17', 'optimization=2'])
  endif
endif

if with_editor
  executable('drag', 'drag.c', dependencies: [bench_level, host_core, gtk])
endif
