editor_sources += files('action_table.c', 'clipboard.c', 'edit_actions.c', 'edit_menu.c',
  'entity_chooser.c', 'hint.c', 'keys.c', 'pointer.c', 'size_form.c', 'toolbar.c')
editor_sources += gnome.compile_resources('tools-resources', 'tools.gresource.xml',
  source_dir: '../..', c_name: 'bn_tools')
