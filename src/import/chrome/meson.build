import_sources += files(
  'mg-chrome-async.c',
  'mg-chrome-file.c',
  'mg-chrome-importer.c',
  'mg-chrome-parser.c',
  'mg-chrome-phases.c',
)
import_deps += dependency('yajl')
