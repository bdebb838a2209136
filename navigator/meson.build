# SQLite is loaded at run time, so only its header is used here.
sqlite = dependency('sqlite3', version: '>= 3.20')
sqlite_library = {'windows': 'libsqlite3-0.dll', 'darwin': 'libsqlite3.dylib'}.get(
  host_machine.system(), 'libsqlite3.so.0')
measuring_version = custom_target(
  output: 'measuring_version.h',
  depfile: 'measuring_version.d',
  command: [find_program('measuring_version.py'), meson.project_source_root(), '@OUTPUT@',
    '@DEPFILE@', cc.get_id(), cc.version(), host_machine.cpu(), host_machine.system()])
disk_cache = declare_dependency(
  sources: [measuring_version, files('database.c', 'disk.c', 'entry_bytes.c', 'sqlite.c')],
  compile_args: '-DBN_SQLITE_LIBRARY="@0@"'.format(sqlite_library),
  dependencies: [dependency('gmodule-no-export-2.0'),
    sqlite.partial_dependency(compile_args: true, includes: true)])

navigator = declare_dependency(
  dependencies: [route, glib],
  link_with: static_library('navigator',
    'atlas.c',
    'bnav.c',
    'cache.c',
    'codec.c',
    'engine.c',
    'file_kind.c',
    'finish.c',
    'fixture.c',
    'ground.c',
    'guid.c',
    'inbox.c',
    'keep.c',
    'live.c',
    'narrowest.c',
    'navigator.c',
    'parts.c',
    'reach.c',
    'repeats.c',
    'route.c',
    'router.c',
    'scene.c',
    'sector.c',
    'sector_build.c',
    'sector_choice.c',
    'sector_file.c',
    'sector_join.c',
    'sector_plan.c',
    'study.c',
    'surveyors.c',
    'switched.c',
    'switches.c',
    'reflood.c',
    'task.c',
    'things.c',
    'tile.c',
    'view.c',
    'views.c',
    dependencies: [route, glib, xxhash, disk_cache], c_args: hot_args, gnu_symbol_visibility: 'hidden'))
