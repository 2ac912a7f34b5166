python = find_program('/usr/bin/python3')
engine_test_deps = [engine_dep, samples_dep, scratch_dep]

test_search = executable('test-search', 'test-search.c', dependencies: engine_test_deps)
test('engine-search', test_search, args: ['-p', '/search'],
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 120)
test('engine-threads', test_search, args: ['-p', '/threads'],
  env: test_env, protocol: 'tap', suite: ['engine', 'threads'], timeout: 120)
test('engine-book', executable('test-book', 'test-book.c', dependencies: engine_test_deps),
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 120)
test('engine-tables',
  executable('test-tables', 'test-tables.c', 'consistency.c', dependencies: engine_test_deps),
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 120)
test('engine-levels', executable('test-levels', 'test-levels.c', dependencies: engine_test_deps),
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)
test_table_files = executable('test-table-files', 'test-table-files.c', 'consistency.c',
  dependencies: engine_test_deps)
test('engine-table-files', test_table_files, args: ['-p', '/files'],
  env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)
test('engine-table-threads', test_table_files, args: ['-p', '/threads'],
  env: test_env, protocol: 'tap', suite: ['engine', 'threads'], timeout: 300)
test('engine-five-pieces', python, args: [files('test_five_pieces.py'), dama_cli],
  env: test_env, suite: ['engine', 'lengthy'], timeout: 300)
test('session-endgames',
  executable('test-endgames', 'test-endgames.c', dependencies: [session_dep, engine_test_deps]),
  env: test_env, protocol: 'tap', suite: ['engine', 'threads'], timeout: 300)
test('match-statistics',
  executable('test-statistics', 'test-statistics.c', match_statistics_source,
    dependencies: base_dep),
  env: test_env, protocol: 'tap', suite: 'engine')
test('engine-commands', python,
  args: [files('test_commands.py'), dama_cli, dama_match, dama_selfplay, dama_train],
  env: test_env, suite: 'engine', timeout: 180)
test('referee', python,
  args: [files('test_referee.py'), dama_cli,
    executable('probe', 'probe.c', dependencies: engine_test_deps)],
  env: test_env, suite: 'shared', timeout: 180)

benchmark('search', executable('bench-search', 'bench-search.c', dependencies: engine_test_deps),
  env: test_env)
benchmark('tables',
  executable('bench-tables', 'bench-tables.c', 'consistency.c', dependencies: engine_test_deps),
  timeout: 1800)
