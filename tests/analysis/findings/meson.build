test(
  'findings',
  executable('test-findings', 'test-findings.c', dependencies: planted_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'analysis',
)
