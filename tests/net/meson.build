test('net-addresses', executable('test-addresses', 'test-addresses.c', dependencies: net_dep),
  env: test_env, protocol: 'tap', suite: 'net')
test('net-page', executable('test-page', 'test-page.c', dependencies: net_dep),
  env: test_env, protocol: 'tap', suite: 'net')

scripted_host = executable('scripted-host', 'scripted-host.c', dependencies: net_dep)
