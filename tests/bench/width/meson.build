benchmark(
  'width',
  executable('bench-width', 'bench-width.c', dependencies: [bench_dep, chart_dep]),
  args: margay_cli,
  suite: 'cli',
  timeout: 3600,
)
