model_sources += files(
  'mg-histogram.c',
  'mg-link-sample.c',
  'mg-query.c',
  'mg-search.c',
  'mg-traffic.c',
)
