session_sources += files(
  'collections.c',
  'commands.c',
  'game-list.c',
  'import.c',
  'lanes.c',
  'library.c',
  'questions.c',
  'renaming.c',
  'rescue.c',
  'suggestions.c',
  'upkeep.c',
  'writer.c',
)
