foreach name : ['details', 'reading']
  test(
    name,
    window_session,
    args: ['/usr/bin/python3', files('test-@0@.py'.format(name))],
    depends: [margay_app, margay_cli, samples],
    env: app_test_env + {'PYTHONPATH': meson.current_source_dir() / '..'},
    protocol: 'tap',
    suite: ['app', 'window', 'details'],
    timeout: 900,
  )
endforeach
