session_fixture = static_library('session-fixture', 'fixture.c', 'script.c',
  dependencies: [session_dep, scratch_dep])
foreach name : ['game', 'referee', 'computer', 'analysis', 'drill',
                'play', 'endings', 'races', 'annotating', 'desks', 'evening', 'friend']
  test('session-' + name,
    executable('test-' + name, 'test-' + name + '.c',
      link_with: session_fixture, dependencies: [session_dep, scratch_dep]),
    env: test_env, protocol: 'tap', suite: ['session', 'threads'], timeout: 300)
endforeach

test('session-entering',
  executable('test-entering', 'test-entering.c',
    link_with: session_fixture, dependencies: [session_dep, scratch_dep]),
  env: test_env, protocol: 'tap', suite: 'session', timeout: 300)

# ThreadSanitizer slows a review's searches fifty times, so it gets one test of each kind of race.
test_reviewing = executable('test-reviewing', 'test-reviewing.c',
  link_with: session_fixture, dependencies: [session_dep, scratch_dep])
others = []
foreach name : ['retry', 'quiet-review-is-not-stored-unasked', 'quiet-review-yields-to-the-opponent',
                'deeper', 'a-move-drops-the-review']
  test('session-reviewing-' + name, test_reviewing, args: ['-p', '/reviewing/' + name],
    env: test_env, protocol: 'tap', suite: ['session', 'threads'], timeout: 300)
  others += ['-s', '/reviewing/' + name]
endforeach
test('session-reviewing', test_reviewing, args: others,
  env: test_env, protocol: 'tap', suite: 'session', timeout: 300)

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
