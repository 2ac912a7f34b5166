session_sources += files(
  'clocks.c',
  'computer.c',
  'game.c',
  'mentor.c',
  'person.c',
  'player.c',
  'referee.c',
)
