editor_sources += files('field_row.c', 'flag_box.c', 'inspector.c', 'key_row.c', 'value_entry.c', 'widgets.c')
editor_sources += gnome.compile_resources('inspector-resources', 'inspector.gresource.xml',
  source_dir: '../..', c_name: 'bn_inspector')
