# In a folder of its own, since the editor starts every module in a folder.
old_addon_folder = meson.current_build_dir()
old_addon = shared_module('old', 'addon.c', dependencies: dependency('gobject-2.0'),
  name_prefix: '', gnu_symbol_visibility: 'hidden')
