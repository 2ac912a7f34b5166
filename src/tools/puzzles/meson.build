dama_puzzles = executable('dama-puzzles', 'examine.c', 'main.c', 'mine.c', 'shot.c', 'twins.c',
  dependencies: learn_dep)
