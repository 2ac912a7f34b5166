session_sources += files(
  'commands.c',
  'entry.c',
  'import.c',
  'library.c',
  'tasks.c',
  'upkeep.c',
)
