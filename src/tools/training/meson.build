weights_file_source = files('weights-file.c')
dama_selfplay = executable('dama-selfplay', 'selfplay.c', weights_file_source,
  dependencies: engine_dep)
dama_train = executable('dama-train', 'model.c', 'train.c', weights_file_source,
  c_args: '-ffast-math', dependencies: [base_dep, rules_dep])
dama_book = executable('dama-book', 'book.c', dependencies: engine_dep)
