host_core_sources += files('host_api.c', 'loader.c')
