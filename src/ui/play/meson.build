ui_sources += files(
  'annotation-bar.c',
  'evaluation-bar.c',
  'evaluation-panel.c',
  'game-settings.c',
  'line-button.c',
  'marks.c',
  'move-list.c',
  'move-row-view.c',
  'move-rows.c',
  'new-game-dialog.c',
  'play-actions.c',
  'play-page.c',
  'player-bar.c',
  'score-text.c',
  'status-card.c',
  'status-text.c',
)
ui_sources += gnome.compile_resources('play-resources', 'play.gresource.xml', c_name: 'dama_play')
