foreach name : ['kernels', 'levels', 'ocelotl', 'solver']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_matrix_dep, json_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'aggregate',
  )
endforeach

# This one reads real traces, so it needs the layer above.
test(
  'default-level',
  executable('test-default-level', 'test-default-level.c', dependencies: [analysis_dep, test_support_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'aggregate',
)
