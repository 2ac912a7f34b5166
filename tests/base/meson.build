test('base', executable('test-base', 'test-base.c', dependencies: base_dep),
  env: test_env, protocol: 'tap', suite: ['base', 'threads'])
