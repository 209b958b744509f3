benchmark(
  'model',
  executable(
    'bench-model',
    'bench-model.c',
    dependencies: [analysis_dep, generator_dep, test_support_dep],
  ),
  args: margay_cli,
  suite: 'model',
  timeout: 900,
)
