app_sources += files(
  'mg-histogram-page.c',
  'mg-matrix-page.c',
  'mg-reading-panel.c',
  'mg-ruler.c',
  'mg-search-bar.c',
  'mg-timeline-page.c',
  'mg-view-options.c',
)
