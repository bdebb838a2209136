host_core_sources += files('clip_tool.c', 'commands.c', 'cursor.c', 'drag.c', 'drag_draw.c',
  'drag_move.c', 'entity_commands.c', 'face_handle.c', 'guide.c', 'hover.c', 'selecting.c')
