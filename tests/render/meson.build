leak_options = 'print_suppressions=0:suppressions=@0@/tests/window/harness/leaks.supp'.format(
  meson.project_source_root())
test('render', executable('test-render', 'test-render.c', dependencies: [render_dep, scratch_dep]),
  env: test_env + {'LSAN_OPTIONS': leak_options}, protocol: 'tap', suite: 'render')

# test_browser.py needs Chromium, so .ci/run runs it.
if system_python.found()
  test('formats', system_python,
    args: [window_runner, files('test_formats.py')],
    env: window_env + {'PYTHONPATH': meson.project_source_root() / 'tests/window'},
    protocol: 'tap',
    suite: 'render',
    timeout: 180,
  )
  benchmark('render', system_python, args: [files('benchmark_files.py'), dama_cli], timeout: 600)
endif

# For window/benchmark_frames.py. It is here because GIO loads every module beside the census.
shared_module('frames', 'frames.c', dependencies: adwaita_dep)
