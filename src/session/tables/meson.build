session_sources += files('table-builder.c')
