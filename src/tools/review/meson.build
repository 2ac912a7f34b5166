benchmark('review', executable('bench-review', 'bench-review.c', dependencies: review_dep),
  timeout: 3600)
