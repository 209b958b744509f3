bench_goals = executable(
  'bench-goals',
  'bench-goals.c',
  dependencies: [bench_dep],
)
benchmark('goals', bench_goals, args: margay_cli, suite: 'import', timeout: 600)
benchmark('large', bench_goals, args: [margay_cli, 'large'], suite: 'import', timeout: 1800)

subdir('formats')
