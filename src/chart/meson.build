chart_sources = files(
  'mg-axes.c',
  'mg-caption.c',
  'mg-chart-text.c',
  'mg-chart.c',
  'mg-color-map.c',
  'mg-color.c',
  'mg-columns.c',
  'mg-describe.c',
  'mg-export.c',
  'mg-legend.c',
  'mg-mosaic.c',
  'mg-overlay.c',
  'mg-palette.c',
  'mg-panels.c',
  'mg-scene.c',
  'mg-stacks.c',
  'mg-theme.c',
  'mg-ticks.c',
  'mg-tiles.c',
  'mg-tip.c',
  'mg-tree-axis.c',
  'mg-typesetter.c',
  'mg-view.c',
  'views/mg-view-curves.c',
  'views/mg-view-deviation.c',
  'views/mg-view-distribution.c',
  'views/mg-view-map.c',
  'views/mg-view-mode.c',
  'views/mg-view-overview.c',
  'views/mg-view-parts.c',
  'views/mg-view-variables.c',
)

subdir('details')
subdir('teach')

chart_deps = [analysis_dep, pangocairo_dep]
chart_dep = declare_dependency(
  link_with: static_library('margay-chart', chart_sources, dependencies: chart_deps),
  dependencies: chart_deps,
)
