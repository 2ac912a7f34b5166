ui_sources += files('editor.c')
ui_sources += gnome.compile_resources('editor-resources', 'editor.gresource.xml',
  c_name: 'dama_editor')
