test('practice', executable('test-practice', 'test-practice.c', dependencies: learn_dep),
  env: test_env, protocol: 'tap', suite: 'learn')
test('coach', executable('test-coach', 'test-coach.c', dependencies: [session_dep, scratch_dep]),
  env: test_env, protocol: 'tap', suite: ['learn', 'threads'], timeout: 120)
