planted_dep = declare_dependency(
  link_with: static_library(
    'margay-planted',
    'mg-planted.c',
    'mg-simulate.c',
    dependencies: [analysis_dep, generator_dep, test_support_dep],
  ),
  dependencies: [analysis_dep, generator_dep, test_support_dep],
)

benchmark(
  'findings',
  executable('bench-findings', 'bench-findings.c', dependencies: planted_dep),
  args: ['--program', files('simulated/iterations.c')],
  suite: 'findings',
  timeout: 900,
)
