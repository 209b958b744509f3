test(
  'queries',
  executable('test-queries', 'test-queries.c', dependencies: test_paje_dep),
  env: test_env,
  protocol: 'tap',
  suite: ['model', 'details'],
)
