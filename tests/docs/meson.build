python = find_program('python3', required: get_option('tests'))
if not python.found() or not is_variable('agreement')
  subdir_done()
endif

sanitize = get_option('b_sanitize')
test('docs', python,
  args: ['-B', files('docs.py'), meson.project_source_root(), meson.project_build_root(),
    sanitize == 'none' ? [] : '-fsanitize=' + sanitize],
  depends: [brushnav, plan_module, libbrushnav, table_example, sweep_maps,
    disturb_maps, agreement, with_editor ? editor : []],
  suite: 'docs', env: plan_env, timeout: 300, priority: 1)
