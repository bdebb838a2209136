example_folder = meson.current_build_dir()
table_example = shared_module('table.geometry', 'table.c',
  include_directories: root, name_prefix: '', gnu_symbol_visibility: 'hidden')

executable('chase', 'chase.c', dependencies: [public_library, libm])
