benchmark(
  'chart',
  executable('bench-chart', 'bench-chart.c', dependencies: [chart_dep, bench_dep]),
  suite: 'chart',
  timeout: 600,
)

subdir('details')
