import_sources += files(
  'mg-paraver-events.c',
  'mg-paraver-importer.c',
  'mg-paraver-labels.c',
  'mg-paraver-scanner.c',
  'mg-paraver-threads.c',
)
