# All that needs no window, so that tests can link it.
host_core_needs = [map, cglm, dependency('gio-2.0'), dependency('gmodule-no-export-2.0')]
host_core = declare_dependency(
  dependencies: host_core_needs,
  link_with: static_library('host_core',
    'addons/loader.c', 'edit/cursor.c', 'render/brushes.c', 'render/camera.c', 'model/entity_catalogue.c', 'edit/commands.c', 'edit/drag.c',
    'edit/drag_draw.c', 'edit/drag_move.c', 'model/editor.c', 'model/editor_addons.c', 'model/editor_selection.c', 'render/facet.c',
    'render/point_entities.c', 'model/inspector_form.c', 'edit/face_handle.c', 'id_set.c', 'render/interior.c', 'render/level.c', 'model/map_file.c', 'render/render_mesh.c',
    'model/outline_rows.c', 'model/draw_tool.c', 'render/render_data.c', 'model/recovery.c', 'render/model_shapes.c', 'render/sheets.c', 'model/inspected_entities.c',
    'addons/host_api.c',
    c_args: '-DBN_ADDONS_FROM_PROGRAM="@0@"'.format(from_program['addons']),
    dependencies: host_core_needs))

editor = executable('brushnav-editor',
  'window/action_table.c', 'window/edit_actions.c', 'viewport/captions.c', 'window/entity_chooser.c', 'inspector/field_row.c', 'window/file_actions.c',
  'viewport/hint.c', 'inspector/inspector.c', 'inspector/key_row.c', 'window/main.c', 'window/menus.c', 'window/outline.c', 'viewport/pointer.c', 'window/question.c',
  'window/recovery_prompt.c', 'render/renderer.c', 'window/shortcuts.c', 'viewport/camera_controls.c', 'window/theme.c', 'window/toolbar.c',
  'inspector/value_entry.c', 'viewport/viewport.c', 'inspector/widgets.c', 'window/window.c',
  gnome.compile_resources('host-resources', 'host.gresource.xml', source_dir: '..'),
  c_args: '-DBN_VERSION="@0@"'.format(meson.project_version()),
  c_pch: get_option('precompile') ? 'pch/toolkit.h' : [],
  dependencies: [host_core, gtk, epoxy],
  install: true)

install_headers('addon.h', subdir: 'brushnav')
