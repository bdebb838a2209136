# All that needs no window, so that tests can link it.
host_core_needs = [map, cglm, dependency('gio-2.0'), dependency('gmodule-no-export-2.0')]
host_core = declare_dependency(
  dependencies: host_core_needs,
  link_with: static_library('host_core',
    'id_set.c',
    'render/brushes.c', 'render/camera.c', 'render/facet.c', 'render/interior.c', 'render/level.c',
    'render/model_shapes.c', 'render/point_entities.c', 'render/render_data.c',
    'render/render_mesh.c', 'render/sheets.c',
    'model/draw_tool.c', 'model/editor.c', 'model/editor_addons.c', 'model/editor_selection.c',
    'model/entity_catalogue.c', 'model/inspected_entities.c', 'model/inspector_form.c',
    'model/map_file.c', 'model/outline_rows.c', 'model/recovery.c',
    'edit/commands.c', 'edit/cursor.c', 'edit/drag.c', 'edit/drag_draw.c', 'edit/drag_move.c',
    'edit/face_handle.c',
    'addons/host_api.c', 'addons/loader.c',
    c_args: '-DBN_ADDONS_FROM_PROGRAM="@0@"'.format(from_program['addons']),
    dependencies: host_core_needs))

editor = executable('brushnav-editor',
  'render/renderer.c',
  'viewport/camera_controls.c', 'viewport/captions.c', 'viewport/hint.c', 'viewport/pointer.c',
  'viewport/viewport.c',
  'inspector/field_row.c', 'inspector/inspector.c', 'inspector/key_row.c',
  'inspector/value_entry.c', 'inspector/widgets.c',
  'window/action_table.c', 'window/edit_actions.c', 'window/entity_chooser.c',
  'window/file_actions.c', 'window/main.c', 'window/menus.c', 'window/outline.c',
  'window/question.c', 'window/recovery_prompt.c', 'window/shortcuts.c', 'window/theme.c',
  'window/toolbar.c', 'window/window.c',
  gnome.compile_resources('host-resources', 'host.gresource.xml', source_dir: '..'),
  c_args: '-DBN_VERSION="@0@"'.format(meson.project_version()),
  c_pch: get_option('precompile') ? 'pch/toolkit.h' : [],
  dependencies: [host_core, gtk, epoxy],
  install: true)

install_headers('addon.h', subdir: 'brushnav')
