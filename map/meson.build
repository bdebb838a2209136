gmodule = dependency('gmodule-no-export-2.0')
# PhysFS is loaded at run time, so only its header is used here.
physfs = dependency('physfs', version: '>= 3.0').partial_dependency(compile_args: true, includes: true)
physfs_library = {'windows': 'libphysfs.dll', 'darwin': 'libphysfs.1.dylib'}.get(
  host_machine.system(), 'libphysfs.so.1')
map = declare_dependency(
  dependencies: [geom, glib],
  link_with: static_library('map',
    'values.c', 'read.c', 'reader.c', 'rules.c', 'clues.c', 'numbers.c', 'dialect.c', 'document.c', 'error.c', 'extent.c', 'game.c', 'game_file.c', 'guess.c',
    'ini_file.c', 'ini_edit.c', 'layers.c', 'meaning.c', 'paths.c', 'pattern.c', 'placement.c', 'read_brush.c',
    'read_entity.c', 'scanner.c', 'text.c',
    'frame.c', 'read_alignment.c', 'read_displacement.c', 'read_doom.c', 'read_patch.c',
    'read_vmf.c', 'vmf.c', 'instance_files.c', 'instance_keys.c', 'instances.c',
    'contents.c', 'entity_defs.c', 'game_scripts.c', 'game_options.c', 'script.c', 'selector.c',
    'surfaces.c',
    'choice.c', 'edit.c', 'edit_keys.c', 'edit_members.c', 'edit_shape.c', 'history.c', 'layout.c',
    'new_map.c', 'save.c', 'splice.c', 'write_brush.c', 'write_entity.c', 'write_key.c',
    'write_motion.c', 'write_vmf.c',
    'archive.c', 'file_part.c', 'files.c', 'physfs_io.c', 'store.c', 'vpk.c',
    c_args: ['-DBN_PHYSFS_LIBRARY="@0@"'.format(physfs_library),
      '-DBN_DATA_FROM_PROGRAM="@0@"'.format(from_program['data'])],
    dependencies: [geom, glib, gmodule, physfs], gnu_symbol_visibility: 'hidden'))
