# For developers; nothing here is installed.
foreach part : ['training', 'match', 'puzzles', 'library']
  subdir(part)
endforeach

bench_review = executable('bench-review', 'bench-review.c', dependencies: review_dep,
  c_args: '-DTEST_DATA="@0@"'.format(meson.project_source_root() / 'tests' / 'data'))
foreach part : ['shots', 'games', 'appeal', 'beginner']
  benchmark('review-' + part, bench_review, args: part, timeout: 3600)
endforeach
