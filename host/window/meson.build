editor_sources += files('file_actions.c', 'main.c', 'menus.c', 'outline.c', 'question.c',
  'recovery_prompt.c', 'shortcuts.c', 'theme.c', 'window.c')
editor_sources += gnome.compile_resources('window-resources', 'window.gresource.xml',
  source_dir: '../..', c_name: 'bn_window')
