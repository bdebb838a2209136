host_core_sources += files('commands.c', 'cursor.c', 'drag.c', 'drag_draw.c', 'drag_move.c',
  'face_handle.c')
