cli_sources = files(
  'main.c',
  'mg-command-aggregate.c',
  'mg-command-compare.c',
  'mg-command-dump.c',
  'mg-command-findings.c',
  'mg-command-info.c',
  'mg-command-levels.c',
  'mg-command-model.c',
  'mg-command-render.c',
  'mg-command-save.c',
  'mg-command-stats.c',
  'mg-command.c',
  'mg-console.c',
  'mg-dump-rows.c',
  'mg-dump.c',
)

margay_cli = executable('margay-cli', cli_sources, dependencies: chart_dep, install: true)
