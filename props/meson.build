# Assimp is loaded at run time, so only its headers are used here.
assimp = dependency('assimp', version: '>= 5.0')
assimp_library = {'windows': 'libassimp-@0@.dll', 'darwin': 'libassimp.@0@.dylib'}.get(
  host_machine.system(), 'libassimp.so.@0@').format(assimp.version().split('.')[0])

props = declare_dependency(
  dependencies: map,
  link_with: static_library('props', 'check_gltf.c', 'import.c', 'model_cache.c', 'reader.c', 'role.c',
    'shape.c', 'read_ase.c', 'read_gltf.c', 'read_quake_valve.c', 'read_lwo.c', 'read_md5.c', 'read_obj.c',
    'lexer.c', 'surfaces.c',
    c_args: '-DBN_ASSIMP_LIBRARY="@0@"'.format(assimp_library),
    dependencies: [map, gmodule, assimp.partial_dependency(compile_args: true, includes: true)],
    gnu_symbol_visibility: 'hidden'))
