test(
  'comparison',
  executable('test-comparison', 'test-comparison.c', dependencies: planted_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'analysis',
)
