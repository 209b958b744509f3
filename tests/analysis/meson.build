foreach name : ['analysis', 'options', 'saved-model', 'writer']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: [analysis_dep, generator_dep, test_paje_dep],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'analysis',
  )
endforeach

subdir('compare')
subdir('findings')
subdir('lesson')
