ui_sources += files('access.c', 'alert.c', 'banner.c', 'dialog.c', 'files.c', 'links.c',
  'style.c', 'toast.c')
ui_sources += gnome.compile_resources('compat-resources', 'compat.gresource.xml',
  c_name: 'dama_compat')
