ui_sources += files(
  'application.c',
  'help.c',
  'main.c',
  'preferences.c',
  'profile-switcher.c',
  'shortcuts.c',
  'tables-group.c',
  'window.c',
)
ui_sources += gnome.compile_resources('app-resources', 'app.gresource.xml', c_name: 'dama_app')

dama_exe = executable('dama', ui_sources, link_with: qr_code,
  dependencies: [net_dep, adwaita_dep], install: true)
