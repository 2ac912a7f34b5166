ui_sources += files('bar.c', 'chart.c', 'statistics-page.c')
ui_sources += gnome.compile_resources('statistics-resources', 'statistics.gresource.xml',
  c_name: 'dama_statistics')
