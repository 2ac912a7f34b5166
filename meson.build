project('dama', 'c',
  version: '1.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

app_id = 'io.github.turkish_draughts.Dama'
resource_path = '/' + app_id.replace('.', '/')

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

# With a newer GLib, a call that the oldest supported one lacks is a warning.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  language: 'c')
add_project_arguments(cc.get_supported_arguments(
  '-Wno-unused-parameter', # signal handlers have fixed signatures
  '-Wno-missing-field-initializers', # GLib's entry tables rely on zeroed tails
  '-Wformat=2',
  '-Wimplicit-fallthrough',
  '-Wlogical-op',
  '-Wmissing-prototypes',
  '-Wold-style-definition',
  '-Wpointer-arith',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
  '-ffp-contract=off', # the same arithmetic on every processor
), language: 'c')

math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
sqlite_dep = dependency('sqlite3', version: '>= 3.40', include_type: 'system')
pango_dep = dependency('pangocairo', version: '>= 1.50', include_type: 'system')
png_dep = dependency('libpng', version: '>= 1.6', include_type: 'system')
# giflib has no pkg-config file of its own.
gif_dep = cc.find_library('gif', has_headers: 'gif_lib.h')
soup_dep = dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
# Without it an invitation has its link, but no QR code.
qrencode_dep = dependency('libqrencode', required: get_option('qrcode'), include_type: 'system')
# GTK has no such ceiling, since src/ui/compat uses the newest calls where they exist.
adwaita_dep = declare_dependency(dependencies: [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
])

subdir('data')
subdir('po')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
