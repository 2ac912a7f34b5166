ui_sources += files('exercise.c', 'keep-dialog.c', 'learn-page.c', 'overview.c', 'rows.c',
  'set-page.c', 'summary.c')
ui_sources += gnome.compile_resources('learn-resources', 'learn.gresource.xml',
  c_name: 'dama_learn')
