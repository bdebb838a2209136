editor_sources += files('annotations.c', 'camera_controls.c', 'captions.c', 'filter_popover.c',
  'icons.c', 'overhead_tracker.c', 'viewport.c', 'viewport_drawing.c')
