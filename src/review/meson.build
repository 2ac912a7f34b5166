review_deps = [engine_dep, record_dep]
review_dep = declare_dependency(
  link_with: static_library('review',
    'annotate.c',
    'appraise.c',
    'explain.c',
    'judge.c',
    'review.c',
    'serialize.c',
    'shot.c',
    'trade.c',
    'verdict.c',
    dependencies: review_deps,
  ),
  dependencies: review_deps,
)
