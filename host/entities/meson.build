host_core_sources += files('kinds.c', 'rules.c', 'targets.c')
