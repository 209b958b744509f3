import_sources += files(
  'mg-clog2-importer.c',
  'mg-mpe-arguments.c',
  'mg-mpe-log.c',
  'mg-slog1-importer.c',
  'mg-slog1-profile.c',
  'mg-slog2-importer.c',
)
import_deps += dependency('pango')
