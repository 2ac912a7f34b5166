# What version 1.0 promised. The window's actions are in ../window/test_released.py.
test('released-library',
  executable('test-library', 'test-library.c', include_directories: src_include,
    link_with: rules_shared, dependencies: glib_dep),
  env: test_env, protocol: 'tap', suite: 'released')
assert(meson.project_version().startswith('1.'), 'The major version names libdama-rules.so.1')

test('released-commands', find_program('/usr/bin/python3'),
  args: [files('test_commands.py'), dama_cli], env: test_env, suite: 'released', timeout: 300)
test('released-settings', find_program('/usr/bin/python3'),
  args: [files('test_settings.py'), schema], env: test_env, suite: 'released')
