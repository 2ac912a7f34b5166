session_sources += files(
  'clocks.c',
  'computer.c',
  'game.c',
  'person.c',
  'player.c',
  'referee.c',
)
