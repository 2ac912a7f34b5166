session_sources += files('coach.c', 'drill.c', 'ending-run.c', 'lesson-run.c',
  'progress.c', 'puzzle-maker.c', 'puzzle-run.c', 'retry.c', 'set-run.c', 'shelf.c')
