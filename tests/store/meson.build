store_fixture_dep = declare_dependency(
  link_with: static_library('store-fixture', 'fixture.c',
    include_directories: test_include, dependencies: [sample_dep, sqlite_dep]),
  dependencies: [sample_dep, scratch_dep, sqlite_dep],
)

foreach name : ['games', 'positions', 'statistics', 'people', 'files', 'backups', 'collections']
  test('store-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: store_fixture_dep),
    env: test_env, protocol: 'tap', suite: 'store', timeout: 120)
endforeach
