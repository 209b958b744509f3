foreach name : ['bursts', 'findings']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: planted_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'analysis',
  )
endforeach
