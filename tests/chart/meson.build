test_chart_deps = [chart_dep, generator_dep, test_support_dep]
test_chart_dep = declare_dependency(
  link_with: static_library('margay-test-chart', 'mg-test-chart.c', dependencies: test_chart_deps),
  dependencies: test_chart_deps,
)

foreach name : ['colors', 'export', 'layout', 'map', 'stacks', 'ticks']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_chart_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'chart',
  )
endforeach

subdir('details')
subdir('teach')
