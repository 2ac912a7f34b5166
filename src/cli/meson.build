cli_sources = files('command.c', 'main.c')
cli_commands = ''
foreach name : ['moves', 'perft', 'analyze', 'check', 'import', 'export', 'stats', 'review', 'puzzles', 'tables', 'hub']
  if fs.is_file(name + '.c')
    cli_sources += files(name + '.c')
    cli_commands += '&dama_command_@0@,'.format(name)
  endif
endforeach
foreach part : ['protocol', 'files']
  if fs.is_file(part / 'meson.build')
    subdir(part)
  endif
endforeach

cli_deps = [base_dep, gio_dep]
foreach layer : ['rules', 'engine', 'record', 'review', 'learn', 'store']
  cli_deps += get_variable(layer + '_dep', [])
endforeach

if is_variable('rules_dep')
  dama_cli = executable('dama-cli', cli_sources,
    c_args: '-DDAMA_COMMANDS=' + cli_commands, dependencies: cli_deps, install: true)
endif
