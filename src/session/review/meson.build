session_sources += files(
  'explainer.c',
  'export.c',
  'guide.c',
  'review-task.c',
  'reviewer.c',
  'walk.c',
)
