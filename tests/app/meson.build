app_test_env = test_env + {
  'MARGAY': margay_app.full_path(),
  'MARGAY_CLI': margay_cli.full_path(),
  'MARGAY_SAMPLES': samples_build_dir,
}

foreach name : ['document', 'outline']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [app_dep, test_support_dep]),
    depends: samples,
    env: app_test_env,
    protocol: 'tap',
    suite: 'app',
  )
endforeach

# Where a tool that they need is missing, the window tests are skipped.
window_session = find_program('session')
window_tests = ['selectors', 'exploring', 'files', 'manners', 'teaching', 'comparing', 'wayland']

foreach name : window_tests
  test(
    name,
    window_session,
    args: ['/usr/bin/python3', files('test-@0@.py'.format(name))],
    depends: [margay_app, margay_cli, lessons, samples],
    env: app_test_env,
    protocol: 'tap',
    suite: ['app', 'window'],
    timeout: 900,
  )
endforeach

test(
  'release',
  window_session,
  args: executable('test-release', 'test-release.c', dependencies: app_dep),
  depends: [compiled_schema, samples],
  env: app_test_env + {'MARGAY_DATA_DIR': meson.project_build_root() / 'data'},
  protocol: 'tap',
  suite: ['app', 'window'],
  timeout: 120,
)

subdir('details')
