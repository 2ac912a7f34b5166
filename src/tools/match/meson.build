match_statistics_source = files('statistics.c')
dama_match = executable('dama-match', 'match.c', 'contestant.c',
  match_statistics_source, weights_file_source, dependencies: [engine_dep, hub_text_dep])
