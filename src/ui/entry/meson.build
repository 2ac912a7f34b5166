ui_sources += files(
  'entry-text.c',
  'move-bar.c',
  'move-menu.c',
  'rest-card.c',
  'rules-row.c',
)
ui_sources += gnome.compile_resources('entry-resources', 'entry.gresource.xml', c_name: 'dama_entry')
