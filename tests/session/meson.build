session_fixture = static_library('session-fixture', 'fixture.c', 'script.c',
  dependencies: [session_dep, scratch_dep])
foreach name : ['game', 'referee', 'computer', 'analysis', 'drill',
                'play', 'endings', 'races', 'annotating', 'reviewing', 'desks', 'evening']
  test('session-' + name,
    executable('test-' + name, 'test-' + name + '.c',
      link_with: session_fixture, dependencies: [session_dep, scratch_dep]),
    env: test_env, protocol: 'tap', suite: ['session', 'threads'], timeout: 300)
endforeach

# Its tens of thousands of saves need not wait for a disk.
test('session-random',
  executable('test-random', 'test-random.c',
    link_with: session_fixture, dependencies: [session_dep, scratch_dep]),
  env: test_env + (fs.is_dir('/dev/shm') ? {'TMPDIR': '/dev/shm'} : {}),
  protocol: 'tap', suite: 'session', timeout: 300)

benchmark('review-wait',
  executable('bench-wait', 'bench-wait.c',
    link_with: session_fixture, dependencies: [session_dep, scratch_dep]),
  env: test_env, timeout: 600)
