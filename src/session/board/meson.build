session_sources += files(
  'analysis.c',
  'board-model.c',
  'commands.c',
  'desk.c',
  'evaluation.c',
  'move-entry.c',
  'refusal.c',
  'scribe.c',
)
