learn_sources += files('puzzles.c')
learn_sources += gnome.compile_resources('puzzle-data', 'puzzles.gresource.xml',
  c_name: 'dama_puzzle_data')
