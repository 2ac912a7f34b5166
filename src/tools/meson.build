# For developers; nothing here is installed.
foreach part : ['training', 'match', 'puzzles', 'library']
  subdir(part)
endforeach

benchmark('review', executable('bench-review', 'bench-review.c', dependencies: review_dep),
  timeout: 3600)
