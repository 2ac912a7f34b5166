ui_sources += files('exercise.c', 'learn-page.c', 'overview.c', 'rows.c', 'summary.c')
ui_sources += gnome.compile_resources('learn-resources', 'learn.gresource.xml',
  c_name: 'dama_learn')
