session_sources += files('explainer.c', 'guide.c', 'review-task.c', 'reviewer.c',
  'walk.c')
