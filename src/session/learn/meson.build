session_sources += files('coach.c', 'drill.c', 'progress.c', 'retry.c')
