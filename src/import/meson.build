import_sources = files(
  'mg-chunks.c',
  'mg-import.c',
  'mg-importer.c',
  'mg-reading.c',
  'mg-input.c',
  'mg-text-clock.c',
)
import_deps = [trace_dep, archive_dep]

subdir('cache')
subdir('paje')

import_dep = declare_dependency(
  link_with: static_library('margay-import', import_sources, dependencies: import_deps),
  dependencies: import_deps,
)
