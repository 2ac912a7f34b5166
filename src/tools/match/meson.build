match_statistics_source = files('statistics.c')
dama_match = executable('dama-match', 'match.c', 'player.c',
  match_statistics_source, hub_text_source, weights_file_source, dependencies: engine_dep)
