report = declare_dependency(
  dependencies: play,
  link_with: static_library('report',
    'figures.c', 'html.c', 'lists.c', 'notes.c', 'overview.c', 'plans.c', 'play.c', 'play_notes.c',
    'report.c', 'style.c', 'summary.c', 'times.c',
    c_args: '-DBN_VERSION="@0@"'.format(meson.project_version()),
    dependencies: [play, gmodule], gnu_symbol_visibility: 'hidden'))
