import_sources += files(
  'mg-pjdump-columns.c',
  'mg-pjdump-containers.c',
  'mg-pjdump-importer.c',
  'mg-pjdump-scanner.c',
)
