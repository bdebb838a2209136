host_core_sources += files('brushes.c', 'camera.c', 'facet.c', 'framing.c', 'icon_layout.c',
  'interior.c', 'level.c', 'model_shapes.c', 'overhead.c', 'picking.c', 'point_entities.c',
  'render_data.c', 'render_mesh.c', 'sheets.c')
editor_sources += files('gpu_meshes.c', 'renderer.c')
editor_sources += gnome.compile_resources('render-resources', 'render.gresource.xml',
  source_dir: '../..', c_name: 'bn_render')
