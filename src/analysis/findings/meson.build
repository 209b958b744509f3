analysis_sources += files(
  'mg-bursts.c',
  'mg-departures.c',
  'mg-findings.c',
  'mg-kinship.c',
  'mg-naming.c',
  'mg-peers.c',
  'mg-phases.c',
  'mg-quantile.c',
  'mg-ranking.c',
  'mg-residuals.c',
  'mg-sentences.c',
)
