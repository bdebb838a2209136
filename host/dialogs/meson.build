editor_sources += files('file_actions.c', 'help.c', 'question.c', 'recovery_prompt.c',
  'shortcuts.c')
