library_test_deps = declare_dependency(
  link_with: static_library('library-fixture', 'fixture.c', dependencies: [store_fixture_dep, session_dep]),
  dependencies: [store_fixture_dep, session_dep],
)

test('library', executable('test-library', 'test-library.c', dependencies: library_test_deps),
  env: test_env, protocol: 'tap', suite: ['library', 'threads'], timeout: 120)
test('library-collecting',
  executable('test-collecting', 'test-collecting.c', dependencies: library_test_deps),
  env: test_env, protocol: 'tap', suite: ['library', 'threads'], timeout: 120)
test_mishaps = executable('test-mishaps', 'test-mishaps.c', dependencies: library_test_deps)
test('library-mishaps', test_mishaps, args: ['-p', '/mishaps'],
  env: test_env, protocol: 'tap', suite: ['library', 'threads'], timeout: 120)
# These use GIO's file monitor, whose locks ThreadSanitizer cannot see.
test('library-watching', test_mishaps, args: ['-p', '/watching'],
  env: test_env, protocol: 'tap', suite: 'library', timeout: 120)
test('library-released',
  executable('test-released', 'test-released.c', dependencies: library_test_deps),
  env: test_env, protocol: 'tap', suite: 'library', timeout: 120)
test('library-faults',
  executable('test-faults', 'test-faults.c', 'faults.c', dependencies: library_test_deps,
    export_dynamic: true),
  env: test_env, protocol: 'tap', suite: 'library', timeout: 300)
test('library-kills', executable('test-kills', 'test-kills.c', dependencies: library_test_deps),
  env: test_env, protocol: 'tap', suite: 'library', timeout: 300)
test('library-commands', find_program('test_commands.py'), args: dama_cli,
  env: test_env, suite: 'library', timeout: 120)
