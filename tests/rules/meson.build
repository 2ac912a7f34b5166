samples_dep = declare_dependency(
  link_with: static_library('samples', 'samples.c',
    include_directories: test_include, dependencies: [rules_dep, glib_dep]),
  include_directories: test_include,
  dependencies: [rules_dep, glib_dep],
)

foreach name : ['moves', 'text']
  test('rules-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: samples_dep),
    env: test_env, protocol: 'tap', suite: 'rules', timeout: 120)
endforeach

# A sanitized library cannot be linked into a plain program.
if get_option('b_sanitize') == 'none'
  test('rules-installed', find_program('/usr/bin/python3'),
    args: [files('test_installed.py'), meson.project_build_root(), cc.cmd_array()],
    depends: [rules_shared, dama_cli, dama_exe], env: test_env, suite: 'rules', timeout: 120)
endif
