config = configuration_data()
config.set_quoted('DAMA_APP_ID', app_id)
config.set_quoted('DAMA_RESOURCE_PATH', resource_path)
config.set_quoted('DAMA_VERSION', meson.project_version())
config.set_quoted('DAMA_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('DAMA_SCHEMA_DIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

src_include = include_directories('.')

# Each layer may use only those listed before it, and links only those it names.
foreach layer : ['rules', 'base', 'engine', 'record', 'review', 'learn', 'store', 'session', 'cli', 'ui'] + (get_option('tests') ? ['tools'] : [])
  if fs.is_file(layer / 'meson.build')
    subdir(layer)
  endif
endforeach
