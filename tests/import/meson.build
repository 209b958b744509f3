foreach name : ['cache', 'corpus', 'input', 'paje']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [test_support_dep, generator_dep, json_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'import',
    timeout: 300,
  )
endforeach

subdir('formats')
