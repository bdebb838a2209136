map_fixture = declare_dependency(
  dependencies: [test_main, map],
  link_with: static_library('map_fixture', 'editing.c', 'fixture.c', 'random_edits.c', 'same_map.c',
    dependencies: [check, map]))

foreach name : ['ini', 'reader', 'read_dialects', 'reuse', 'game', 'catalogue', 'connections', 'contents', 'edit', 'edit_dialects', 'blockout', 'save', 'out_of_memory', 'round_trip']
  program = executable(name, name + '.c', dependencies: map_fixture,
    c_args: '-DSAMPLE_MAP="@0@"'.format(meson.project_source_root() / 'data/samples/undercroft.map'))
  test(name, program, suite: 'map', env: test_env, timeout: 120)
endforeach
