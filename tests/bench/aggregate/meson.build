test_matrix_dep = declare_dependency(
  link_with: static_library(
    'margay-test-matrix',
    'mg-test-matrix.c',
    dependencies: [aggregate_dep, test_support_dep],
  ),
  dependencies: [aggregate_dep, test_support_dep],
)

benchmark(
  'aggregate',
  executable('bench-aggregate', 'bench-aggregate.c', dependencies: test_matrix_dep),
  suite: 'aggregate',
  timeout: 300,
)
