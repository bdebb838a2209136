# NAME.c is a harness, and seeds/NAME/ holds its seeds and its finds. fuzz.sh runs one.
harnesses = {
  'bnav': [static_brushnav],
  'def': [map],
  'editor_file': [integrations, declare_dependency(compile_args:
    '-DSOURCE_GAME="@0@"'.format(meson.project_source_root() / 'data/games/quake'))],
  'ent': [map],
  'fgd': [map],
  'game': [map],
  'gameinfo': [map],
  'ini': [plugin],
  'logic': [play],
  'map': [map],
  'material': [map],
  'model': [props],
  'quaked': [map],
  'sector': [map, navigator],
  'shader': [map],
  'vmf': [map],
  'vmt': [map],
  'vpk': [map],
  'wal': [map],
}

harness = static_library('harness', 'harness.c', 'check_definitions.c', 'check_map.c',
  dependencies: map)
with_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')
foreach name, needs : harnesses
  program = executable('replay_' + name, name + '.c', 'replay.c', link_with: harness,
    dependencies: [test_main] + needs,
    c_args: '-DSEEDS="@0@"'.format(meson.current_source_dir() / 'seeds' / name))
  test('replay_' + name, program, suite: 'fuzz', env: test_env)
  if with_libfuzzer
    executable('fuzz_' + name, name + '.c', link_with: harness, dependencies: needs,
      link_args: '-fsanitize=fuzzer')
  endif
endforeach
