brushnav = executable('brushnav',
  'common/command.c', 'common/file_poller.c', 'common/huge_pages.c', 'common/json.c',
  'common/output.c', 'common/plan_image.c', 'common/points.c', 'common/progress.c',
  'common/session.c',
  'report/html.c', 'report/notes.c', 'report/plans.c', 'report/report.c', 'report/style.c',
  'commands/build.c', 'commands/check.c', 'commands/diff.c', 'commands/edit.c', 'commands/export.c',
  'commands/overlay.c', 'commands/patches.c', 'commands/plan.c', 'commands/probe.c',
  'commands/reach.c', 'commands/route.c', 'commands/route_output.c', 'commands/sectors.c',
  'commands/setup.c',
  'main.c', 'commands/watch.c',
  c_args: [
    '-D_DEFAULT_SOURCE', # for madvise
    '-DBN_VERSION="@0@"'.format(meson.project_version()),
    '-DBN_MODULES_FROM_PROGRAM="@0@"'.format(from_program['modules']),
    '-DBN_PLAN_MODULE="@0@"'.format(import('fs').name(plan_module.full_path())),
  ],
  dependencies: [integrations, gmodule],
  install: true)
