fs = import('fs')
datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

subdir('samples')
subdir('lessons')

# Before installation, `meson devenv` points the programs at the build folder's copies.
meson.add_devenv({'MARGAY_DATA_DIR': meson.current_build_dir()})

if not gui
  subdir_done()
endif

mime_source = app_id + '.mime.xml.in'
mime_types = []
foreach line : fs.read(mime_source).split('\n')
  if line.contains('<mime-type ')
    mime_types += line.split('"')[1]
  endif
endforeach

desktop_config = {
  'APP_ID': app_id,
  'MIME_TYPES': ';'.join(mime_types),
  'PKGDATADIR': pkgdatadir.replace(' ', '%20'),
}

desktop_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in.in',
    output: '@BASENAME@',
    configuration: desktop_config,
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.metainfo.xml.in.in',
    output: '@BASENAME@',
    configuration: desktop_config,
  ),
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_file = i18n.merge_file(
  input: mime_source,
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime/packages',
)

install_data(
  '../docs/screenshots/aggregates.png',
  '../docs/screenshots/map.png',
  install_dir: pkgdatadir / 'screenshots',
)
install_subdir('icons/hicolor', install_dir: datadir / 'icons')

gnome.post_install(
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
