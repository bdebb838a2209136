# In a folder of its own, so that it can be loaded without the example addons.
finder = shared_module('finder', 'finder.c', dependencies: [gtk, dependency('gtk4-x11')],
  include_directories: root, name_prefix: '', gnu_symbol_visibility: 'hidden')
