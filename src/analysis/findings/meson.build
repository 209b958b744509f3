analysis_sources += files(
  'mg-bursts.c',
  'mg-departures.c',
  'mg-findings.c',
  'mg-names.c',
  'mg-peers.c',
  'mg-phases.c',
  'mg-quantile.c',
  'mg-ranking.c',
  'mg-residuals.c',
  'mg-sentences.c',
)
