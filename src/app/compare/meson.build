app_sources += files(
  'mg-compare-dialog.c',
  'mg-comparison-actions.c',
  'mg-comparison-sheet.c',
  'mg-comparison-window.c',
  'mg-phase-ribbon.c',
  'mg-run-pair.c',
  'mg-run-panel.c',
)
