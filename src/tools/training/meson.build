weights_file_source = files('weights-file.c')
dama_selfplay = executable('dama-selfplay', 'selfplay.c', weights_file_source,
  dependencies: engine_dep)
