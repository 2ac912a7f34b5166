test('net-addresses', executable('test-addresses', 'test-addresses.c', dependencies: net_dep),
  env: test_env, protocol: 'tap', suite: 'net')
