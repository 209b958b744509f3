import_sources = files(
  'mg-chunks.c',
  'mg-counter.c',
  'mg-fields.c',
  'mg-folder.c',
  'mg-import.c',
  'mg-importer.c',
  'mg-input.c',
  'mg-reading.c',
  'mg-text-clock.c',
)
import_deps = [trace_dep, archive_dep]

subdir('cache')
subdir('chrome')
subdir('mpe')
subdir('otf2')
subdir('paje')
subdir('paraver')
subdir('pjdump')

import_dep = declare_dependency(
  link_with: static_library('margay-import', import_sources, dependencies: import_deps),
  dependencies: import_deps,
)
