inih = dependency('inih')
map = declare_dependency(
  dependencies: [geom, glib],
  link_with: static_library('map',
    'dialect.c', 'document.c', 'error.c', 'extent.c', 'game.c', 'game_file.c', 'guess.c',
    'ini_file.c', 'layers.c', 'meaning.c', 'paths.c', 'pattern.c', 'placement.c', 'read_brush.c',
    'read_entity.c', 'scanner.c', 'text.c',
    'choice.c', 'edit.c', 'edit_keys.c', 'edit_members.c', 'edit_shape.c', 'history.c', 'layout.c',
    'new_map.c', 'save.c', 'splice.c', 'write_brush.c', 'write_key.c',
    dependencies: [geom, glib, inih], gnu_symbol_visibility: 'hidden'))
