otf2_dep = dependency('otf2', version: '>= 3.0', required: get_option('otf2'))

import_sources += files('mg-otf2-importer.c')
if otf2_dep.found()
  import_sources += files(
    'mg-otf2-archive.c',
    'mg-otf2-checks.c',
    'mg-otf2-definitions.c',
    'mg-otf2-events.c',
    'mg-otf2-messages.c',
    'mg-otf2-metrics.c',
  )
  import_deps += otf2_dep
else
  import_sources += files('mg-otf2-absent.c')
endif
