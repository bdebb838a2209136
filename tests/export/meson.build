plan_env = test_env + {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp'}

test('plan', executable('plan', 'plan.c', dependencies: [map_fixture, plan]),
  suite: 'export', env: plan_env)
