benchmark(
  'timeline',
  executable('bench-timeline', 'bench-timeline.c', dependencies: [chart_dep, bench_dep]),
  suite: 'chart',
  timeout: 900,
)
