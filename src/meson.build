# The programs find their data by a relative path, which this also lays out in the build folder.
prefix = get_option('prefix')
data_paths = run_command(find_program('../build-aux/data-links'), meson.project_build_root(),
  prefix / get_option('bindir'), prefix / get_option('datadir'), prefix / get_option('localedir'),
  'src/cli', 'src/ui/app', check: true).stdout().strip().split('\n')

config = configuration_data()
config.set_quoted('DAMA_APP_ID', app_id)
config.set_quoted('DAMA_RESOURCE_PATH', resource_path)
config.set_quoted('DAMA_VERSION', meson.project_version())
config.set_quoted('DAMA_DATA_FROM_PROGRAMS', data_paths[0])
config.set_quoted('DAMA_LOCALE_FROM_DATA', data_paths[1])
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

src_include = include_directories('.')

# Each layer may use only those listed before it, and links only those it names.
subdir('rules')
subdir('base')
subdir('engine')
subdir('record')
subdir('review')
subdir('learn')
subdir('store')
subdir('render')
subdir('session')
subdir('net')
subdir('cli')
subdir('ui')
if get_option('tests')
  subdir('tools')
endif
