test(
  'model-view',
  executable('test-model-view', 'test-model-view.c', dependencies: test_chart_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'chart',
)

# Lessons name views, so they are played from this layer.
test(
  'bundled-lessons',
  executable('test-bundled-lessons', 'test-bundled-lessons.c', 'mg-test-student.c', dependencies: chart_dep),
  depends: [lessons, samples],
  env: test_env + {'MARGAY_SAMPLES': samples_build_dir},
  protocol: 'tap',
  suite: 'chart',
)
