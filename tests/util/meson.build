foreach name : ['util']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [test_support_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'util',
    timeout: 300,
  )
endforeach
