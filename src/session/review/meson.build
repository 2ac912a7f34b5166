session_sources += files('guide.c', 'review-task.c', 'reviewer.c')
