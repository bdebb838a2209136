editor_sources += files('camera_controls.c', 'captions.c', 'viewport.c')
