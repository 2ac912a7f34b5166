session_sources += files(
  'commands.c',
  'game-list.c',
  'import.c',
  'lanes.c',
  'library.c',
  'questions.c',
  'rescue.c',
  'suggestions.c',
  'upkeep.c',
  'writer.c',
)
