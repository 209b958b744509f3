project(
  'margay',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=debugoptimized', 'c_std=gnu11', 'warning_level=2'],
)

app_id = 'io.github.margay.Margay'
glib_floor = '2.74'
gtk_floor = '4.8'
adw_floor = '1.2'

cc = meson.get_compiler('c')
i18n = import('i18n')
gui = get_option('gui')
pkgdatadir = get_option('prefix') / get_option('datadir') / meson.project_name()

gio_dep = dependency('gio-2.0', version: '>=' + glib_floor)
math_dep = cc.find_library('m')
archive_dep = dependency('libarchive')
json_dep = dependency('json-glib-1.0')
pangocairo_dep = dependency('pangocairo')
if gui
  gnome = import('gnome')
  gtk_dep = dependency('gtk4', version: '>=' + gtk_floor)
  adw_dep = dependency('libadwaita-1', version: '>=' + adw_floor)
endif

# The floors are ceilings too, so that one source serves old and current libraries with no #if.
foreach library, floor : {'GLIB': glib_floor, 'GDK': gtk_floor, 'ADW': adw_floor}
  foreach bound : ['MIN_REQUIRED', 'MAX_ALLOWED']
    add_project_arguments(
      '-D@0@_VERSION_@1@=@0@_VERSION_@2@'.format(library, bound, floor.underscorify()),
      language: 'c',
    )
  endforeach
endforeach

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Margay"',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wshadow',
    '-Wvla',
    '-fno-math-errno',
    '-fopenmp-simd',
  ),
  language: 'c',
)

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('PKGDATADIR', pkgdatadir)
configure_file(output: 'config.h', configuration: config)
src_inc = include_directories('.', 'src')

subdir('data')
subdir('po')
if gui
  subdir('ui')
endif
subdir('src')
subdir('data/manual')
subdir('tests')
