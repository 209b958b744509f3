foreach name : ['figures', 'shader', 'timeline']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_chart_dep, test_paje_dep]),
    env: test_env,
    protocol: 'tap',
    suite: ['chart', 'details'],
  )
endforeach
