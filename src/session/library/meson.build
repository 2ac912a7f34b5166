session_sources += files(
  'commands.c',
  'entry.c',
  'game-list.c',
  'import.c',
  'library.c',
  'questions.c',
  'rescue.c',
  'tasks.c',
  'upkeep.c',
)
