ui_sources += files('chooser.c', 'profiles-dialog.c')
ui_sources += gnome.compile_resources('people-resources', 'people.gresource.xml',
  c_name: 'dama_people')
