benchmark(
  'timeline',
  executable('bench-timeline', 'bench-timeline.c', dependencies: [chart_dep, generator_dep, test_support_dep]),
  suite: 'chart',
  timeout: 900,
)
