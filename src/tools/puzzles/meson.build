dama_puzzles = executable('dama-puzzles', 'examine.c', 'main.c', 'mine.c', 'twins.c',
  dependencies: [learn_dep, review_dep])
