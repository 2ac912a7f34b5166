test('verdicts', executable('test-verdicts', 'test-verdicts.c', dependencies: review_dep),
  env: test_env, protocol: 'tap', suite: ['review', 'lengthy'], timeout: 300)
test('reviewed-games', executable('test-games', 'test-games.c', dependencies: review_dep),
  env: test_env, protocol: 'tap', suite: ['review', 'lengthy'], timeout: 300)
test('review-game', executable('test-review', 'test-review.c', dependencies: review_dep),
  env: test_env, protocol: 'tap', suite: 'review', timeout: 300)
test('reviewer', executable('test-reviewer', 'test-reviewer.c',
    dependencies: [session_dep, scratch_dep]),
  env: test_env, protocol: 'tap', suite: ['review', 'threads'], timeout: 300)
test('review-command', find_program('/usr/bin/python3'), args: [files('test_commands.py'), dama_cli],
  env: test_env, suite: 'review', timeout: 300)
