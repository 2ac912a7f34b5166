test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
}
test_include = include_directories('.')

subdir('support')
subdir('base')
subdir('rules')
subdir('engine')
subdir('record')
subdir('review')
subdir('learn')
subdir('store')
subdir('board')
subdir('session')
subdir('net')
subdir('library')
subdir('released')
subdir('window')
subdir('render')
subdir('packaging')
subdir('fuzz')
