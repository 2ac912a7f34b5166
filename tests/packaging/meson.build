# flatpak.py and install.py build the project anew, so .ci/run runs them.
if system_python.found()
  foreach name : ['desktop', 'layers', 'locales']
    test(name, system_python,
      args: [window_runner, files('test_@0@.py'.format(name))],
      env: window_env + {'PYTHONPATH': meson.project_source_root() / 'tests/window'},
      depends: desktop_files,
      protocol: 'tap',
      suite: 'packaging',
      timeout: 120,
    )
  endforeach
endif
