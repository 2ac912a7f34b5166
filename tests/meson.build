test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
}
test_include = include_directories('.')

foreach suite : ['support', 'base', 'rules', 'engine', 'record', 'review', 'learn', 'store', 'board', 'session', 'library', 'window', 'packaging', 'fuzz']
  if fs.is_file(suite / 'meson.build')
    subdir(suite)
  endif
endforeach
