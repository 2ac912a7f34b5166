session_sources += files(
  'clocks.c',
  'draw-policy.c',
  'evaluation.c',
  'session-annotate.c',
  'session-browse.c',
  'session-commands.c',
  'session-computer.c',
  'session-play.c',
  'session-retry.c',
  'session-review.c',
  'session.c',
  'thinker.c',
)
