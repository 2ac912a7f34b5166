# The distribution's own Python, which is the one that has its GObject bindings.
system_python = find_program('/usr/bin/python3', 'python3', required: false)
window_runner = files('run.py')
window_env = {'DAMA_BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'}

shared_module('census', 'census.c', dependencies: adwaita_dep)

# Long journeys over ground that shorter files and the random actions also cover.
lengthy = ['access', 'boards', 'evening', 'guided_review', 'learn', 'people']

if system_python.found()
  listing = run_command(system_python, '-c',
    'import glob, sys; print(*sorted(glob.glob("test_*.py", root_dir=sys.argv[1])))',
    meson.current_source_dir(), check: true)
  foreach file : listing.stdout().split()
    name = fs.stem(file).substring(5)
    test(name, system_python,
      args: [window_runner, files(file)],
      env: window_env,
      protocol: 'tap',
      suite: name in lengthy ? ['window', 'lengthy'] : ['window'],
      timeout: 600,
    )
  endforeach
endif
