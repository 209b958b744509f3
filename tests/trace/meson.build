foreach name : ['builder', 'clock', 'states', 'store']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [test_support_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'trace',
    timeout: 300,
  )
endforeach
