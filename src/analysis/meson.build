analysis_sources = files(
  'mg-analysis.c',
  'mg-blocks.c',
  'mg-default-partition.c',
  'mg-escape.c',
  'mg-format.c',
  'mg-number.c',
  'mg-option-table.c',
  'mg-options.c',
  'mg-output.c',
  'mg-pose.c',
  'mg-producer-file.c',
  'mg-report-comparison.c',
  'mg-report-findings.c',
  'mg-report-info.c',
  'mg-report-statistics.c',
  'mg-report.c',
  'mg-request.c',
  'mg-saved-analysis.c',
  'mg-saved-model-read.c',
  'mg-saved-model-write.c',
  'mg-source.c',
  'mg-stored-file.c',
  'mg-text-table.c',
  'mg-writer.c',
)

subdir('compare')
subdir('findings')
subdir('lesson')

analysis_deps = [import_dep, model_dep, aggregate_dep, json_dep]
analysis_dep = declare_dependency(
  link_with: static_library('margay-analysis', analysis_sources, dependencies: analysis_deps),
  dependencies: analysis_deps,
)
