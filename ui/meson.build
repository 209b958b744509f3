schema = configure_file(
  input: 'margay.gschema.xml.in',
  output: app_id + '.gschema.xml',
  configuration: {'APP_ID': app_id, 'APP_PATH': '/@0@/'.format(app_id.replace('.', '/'))},
  install_dir: get_option('datadir') / 'glib-2.0/schemas',
)
gnome.post_install(glib_compile_schemas: true)

# The program reads this one when it runs from the build folder.
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
  build_by_default: true,
)

# The pages of docs/ that Help shows, in its order, and their pictures.
manual_pages = [
  'tour.md',
  'comparing.md',
  'teaching.md',
  'method.md',
  'findings.md',
  'timeline.md',
  'formats.md',
  'terms.md',
  'command-line.md',
  'files.md',
  'install.md',
  'performance.md',
  'architecture.md',
]
manual_pictures = ['screenshots/aggregates.png', 'screenshots/map.png', 'screenshots/timeline.png']

manual_entries = []
foreach name : manual_pages + manual_pictures
  manual_entries += '<file>docs/@0@</file>'.format(name)
endforeach

ui_resources = gnome.compile_resources(
  'mg-resources',
  configure_file(
    input: 'margay.gresource.xml.in',
    output: '@BASENAME@',
    configuration: {'APP_ID': app_id, 'MANUAL': ''.join(manual_entries)},
  ),
  source_dir: ['.', '..'],
  c_name: 'mg',
)
