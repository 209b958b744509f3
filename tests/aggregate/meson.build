foreach name : ['levels', 'ocelotl', 'solver']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_matrix_dep, json_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'aggregate',
  )
endforeach
