session_sources += files('review-task.c', 'reviewer.c')
