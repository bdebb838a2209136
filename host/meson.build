addon_folder = get_option('libdir') / 'brushnav' / 'addons'

# All that needs no window, so that tests can link it.
host_core_needs = [map, cglm, dependency('gio-2.0'), dependency('gmodule-no-export-2.0')]
host_core = declare_dependency(
  dependencies: host_core_needs,
  link_with: static_library('host_core',
    'addons.c', 'brushes.c', 'camera.c', 'editor.c', 'facet.c', 'figures.c', 'interior.c',
    'aim.c', 'catalogue.c', 'commands.c', 'drag.c', 'drag_draw.c', 'drag_shape.c', 'form.c',
    'grip.c', 'pen.c', 'subject.c',
    'editor_addons.c', 'editor_selection.c', 'ids.c', 'picture.c', 'shapes.c',
    'map_file.c', 'outline_rows.c', 'recovery.c',
    'level.c', 'mesh.c', 'tables.c',
    c_args: '-DBN_ADDONS_FROM_PROGRAM="@0@"'.format('..' / addon_folder),
    dependencies: host_core_needs))

editor = executable('brushnav-editor',
  'inspector.c', 'main.c', 'pointer.c', 'renderer.c', 'steering.c', 'viewport.c', 'window.c',
  'actions.c', 'toolbar.c',
  'action_table.c', 'file_actions.c', 'menus.c', 'outline.c', 'question.c', 'recovery_offer.c',
  'shortcuts.c', 'theme.c',
  'actions.c', 'entity_chooser.c', 'field_row.c', 'hint.c', 'key_row.c', 'toolbar.c',
  'value_entry.c', 'widgets.c',
  gnome.compile_resources('host-resources', 'host.gresource.xml', source_dir: '..'),
  c_args: '-DBN_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [host_core, gtk, epoxy],
  install: true)

install_headers('addon.h', subdir: 'brushnav')
