brushnav = executable('brushnav',
  'commands/build.c', 'commands/check.c', 'commands/diff.c', 'commands/edit.c', 'commands/export.c', 'common/huge_pages.c', 'common/json.c', 'main.c', 'common/output.c', 'commands/patches.c',
  'common/plan_image.c', 'commands/plan.c', 'common/points.c', 'commands/probe.c', 'commands/reach.c', 'common/command.c', 'commands/route.c', 'commands/route_output.c',
  'commands/sectors.c', 'commands/overlay.c', 'common/session.c', 'commands/setup.c', 'common/file_poller.c', 'watch.c',
  'report/html.c', 'report/report.c', 'report/notes.c', 'report/plans.c', 'report/style.c',
  c_args: [
    '-D_DEFAULT_SOURCE', # for madvise
    '-DBN_VERSION="@0@"'.format(meson.project_version()),
    '-DBN_MODULES_FROM_PROGRAM="@0@"'.format(from_program['modules']),
    '-DBN_PLAN_MODULE="@0@"'.format(import('fs').name(plan_module.full_path())),
  ],
  dependencies: [integrations, gmodule],
  install: true)
