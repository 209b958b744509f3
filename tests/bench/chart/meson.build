benchmark(
  'chart',
  executable('bench-chart', 'bench-chart.c', dependencies: [chart_dep, generator_dep, test_support_dep]),
  suite: 'chart',
  timeout: 600,
)

subdir('details')
