navigation_addon = shared_module('navigation',
  'addon.c', 'fill.c', 'job.c', 'labels.c', 'legend.c', 'model_shapes.c', 'navigation.c',
  'panel.c', 'readout.c', 'tool.c', 'warning_list.c',
  gnome.compile_resources('ui-resources', 'ui.gresource.xml'),
  dependencies: [plugin, gtk, assimp],
  gnu_symbol_visibility: 'hidden',
  name_prefix: '',
  install: true,
  install_dir: addon_folder)
