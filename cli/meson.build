brushnav = executable('brushnav',
  'build.c', 'check.c', 'diff.c', 'edit.c', 'export.c', 'heap.c', 'json.c', 'main.c', 'output.c', 'patches.c',
  'picture.c', 'plan.c', 'points.c', 'probe.c', 'reach.c', 'request.c', 'route.c', 'route_report.c',
  'sectors.c', 'overlay.c', 'session.c', 'setup.c', 'stamps.c', 'watch.c',
  'html.c', 'report.c', 'report_notes.c', 'report_plans.c', 'report_style.c',
  c_args: [
    '-D_DEFAULT_SOURCE', # for madvise
    '-DBN_VERSION="@0@"'.format(meson.project_version()),
    '-DBN_MODULES_FROM_PROGRAM="@0@"'.format(from_program['modules']),
    '-DBN_PLAN_MODULE="@0@"'.format(import('fs').name(plan_module.full_path())),
  ],
  dependencies: [integrations, gmodule],
  install: true)
