test('practice', executable('test-practice', 'test-practice.c', dependencies: learn_dep),
  env: test_env, protocol: 'tap', suite: 'learn')
test('coach', executable('test-coach', 'test-coach.c', dependencies: [session_dep, scratch_dep]),
  env: test_env, protocol: 'tap', suite: ['learn', 'threads'], timeout: 120)
test_own = executable('test-own-puzzles', 'test-own-puzzles.c',
  dependencies: [session_dep, scratch_dep])
test('own-puzzles', test_own, args: ['-s', '/own/findings'],
  env: test_env, protocol: 'tap', suite: ['learn', 'threads'], timeout: 120)
test('puzzle-check', test_own, args: ['-p', '/own/findings'],
  env: test_env, protocol: 'tap', suite: ['learn', 'lengthy'], timeout: 120)
test('puzzles', executable('test-puzzles', 'test-puzzles.c', dependencies: learn_dep),
  env: test_env, protocol: 'tap', suite: 'learn')
test('puzzle-sample', dama_puzzles,
  args: ['verify', '--sample', '8', '--seed', '1', files('../../src/learn/puzzles.tsv')],
  env: test_env, suite: 'learn', timeout: 300)
test('puzzles-command', find_program('/usr/bin/python3'), args: [files('test_commands.py'), dama_cli],
  env: test_env, suite: 'learn', timeout: 300)
