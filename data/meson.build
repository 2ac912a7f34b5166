data_dir = get_option('datadir')
data_config = {'APP_ID': app_id, 'RESOURCE_PATH': resource_path, 'VERSION': meson.project_version()}

schema = configure_file(
  input: 'settings.gschema.xml.in',
  output: app_id + '.gschema.xml',
  configuration: data_config,
  install_dir: data_dir / 'glib-2.0/schemas',
)
# For the program that runs from the build folder.
compiled_schemas = custom_target('compiled-schemas',
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
  build_by_default: true,
)

icon_dir = data_dir / 'icons/hicolor'
install_data('icons/app.svg', rename: app_id + '.svg', install_dir: icon_dir / 'scalable/apps')
install_data('icons/app-symbolic.svg',
  rename: app_id + '-symbolic.svg',
  install_dir: icon_dir / 'symbolic/apps',
)
app_icon_resources = gnome.compile_resources('icon-resources',
  configure_file(
    input: 'icons/icons.gresource.xml.in',
    output: 'icons.gresource.xml',
    configuration: data_config,
  ),
  source_dir: 'icons',
  c_name: 'dama_app_icons',
)

gnome.post_install(glib_compile_schemas: true)
