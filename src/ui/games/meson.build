ui_sources += files(
  'backups.c',
  'details-dialog.c',
  'explorer.c',
  'filter-button.c',
  'game-commands.c',
  'game-row.c',
  'game-rows.c',
  'game-text.c',
  'games-page.c',
  'import-view.c',
  'library-actions.c',
  'name-completion.c',
  'troubles.c',
)
ui_sources += gnome.compile_resources('games-resources', 'games.gresource.xml', c_name: 'dama_games')
