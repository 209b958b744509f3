analysis_sources += files(
  'mg-alignment.c',
  'mg-comparison-summary.c',
  'mg-comparison.c',
  'mg-producer-changes.c',
  'mg-value-changes.c',
)
