test('net-addresses', executable('test-addresses', 'test-addresses.c', dependencies: net_dep),
  env: test_env, protocol: 'tap', suite: 'net')
test('net-page', executable('test-page', 'test-page.c', dependencies: net_dep),
  env: test_env, protocol: 'tap', suite: 'net')

scripted_host = executable('scripted-host', 'scripted-host.c', dependencies: net_dep)

test('net-visit-link', executable('test-visit-link', 'test-visit-link.c', dependencies: net_dep),
  env: test_env, protocol: 'tap', suite: 'net')
visit_fixture = static_library('visit-fixture', 'visit-fixture.c', 'visit-mock.c',
  link_with: session_fixture, dependencies: [net_dep, scratch_dep])
foreach name : ['visit', 'visit-table']
  test('net-' + name,
    executable('test-' + name, 'test-' + name + '.c',
      link_with: visit_fixture, dependencies: [net_dep, scratch_dep]),
    env: test_env + (fs.is_dir('/dev/shm') ? {'TMPDIR': '/dev/shm'} : {}),
    protocol: 'tap', suite: 'net', timeout: 300)
endforeach

net_client = static_library('net-client', 'client.c',
  link_with: session_fixture, dependencies: [net_dep, scratch_dep])
foreach name : ['table', 'guards', 'hosting', 'cuts']
  test('net-' + name,
    executable('test-' + name, 'test-' + name + '.c',
      link_with: net_client, dependencies: [net_dep, scratch_dep]),
    env: test_env + (fs.is_dir('/dev/shm') ? {'TMPDIR': '/dev/shm'} : {}),
    protocol: 'tap', suite: 'net', timeout: 120)
endforeach

benchmark('table', find_program('benchmark_table.py'), args: scripted_host, timeout: 600)
