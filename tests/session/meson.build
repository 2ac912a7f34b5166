session_fixture = static_library('session-fixture', 'fixture.c', dependencies: [session_dep, scratch_dep])
foreach name : ['play', 'endings', 'races', 'analysis', 'review']
  test('session-' + name,
    executable('test-' + name, 'test-' + name + '.c',
      link_with: session_fixture, dependencies: [session_dep, scratch_dep]),
    env: test_env, protocol: 'tap', suite: ['session', 'threads'], timeout: 300)
endforeach
