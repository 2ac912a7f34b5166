data_dir = get_option('datadir')
data_config = {
  'APP_ID': app_id,
  'RESOURCE_PATH': resource_path,
  'VERSION': meson.project_version(),
  # A placeholder: a publisher puts the web address of docs/screenshots here.
  'SCREENSHOTS': 'https://unpublished.invalid/docs/screenshots',
}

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

# i18n.merge_file() would not run again when a translation changes.
po_dir = meson.project_source_root() / 'po'
po_files = []
foreach language : fs.read(po_dir / 'LINGUAS').split()
  po_files += po_dir / language + '.po'
endforeach
desktop_files = []
foreach suffix, how : {
  'desktop': {'format': '--desktop', 'folder': 'applications'},
  'metainfo.xml': {'format': '--xml', 'folder': 'metainfo'},
}
  template = 'app.@0@.in'.format(suffix)
  desktop_files += custom_target(suffix,
    input: configure_file(input: template, output: template, configuration: data_config),
    output: app_id + '.' + suffix,
    command: [find_program('msgfmt'), how['format'], '--template=@INPUT@', '-d', po_dir,
      '--output-file=@OUTPUT@'],
    depend_files: po_files,
    install: true,
    install_dir: data_dir / how['folder'],
  )
endforeach
install_data('mime.xml', rename: app_id + '.xml', install_dir: data_dir / 'mime/packages')

# Meson 1.0 has no call that updates the MIME database.
meson.add_install_script('update-mime-database.sh', data_dir / 'mime')
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache',
    required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
)
