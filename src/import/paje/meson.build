import_sources += files(
  'mg-paje-containers.c',
  'mg-paje-definitions.c',
  'mg-paje-header.c',
  'mg-paje-importer.c',
  'mg-paje-layouts.c',
  'mg-paje-records.c',
  'mg-paje-scanner.c',
  'mg-paje-types.c',
  'mg-paje-words.c',
)
