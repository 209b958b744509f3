format_tests = ['corpus', 'importer', 'limits', 'mpe', 'text']
if otf2_dep.found()
  format_tests += 'otf2'
endif

foreach name : format_tests
  test(
    'formats-' + name,
    executable('test-' + name, 'test-' + name + '.c', 'mg-expect.c', dependencies: [writer_dep, json_dep]),
    depends: margay_cli,
    env: test_env + {'MARGAY_CLI': margay_cli.full_path()},
    protocol: 'tap',
    suite: 'import',
    timeout: 300,
  )
endforeach
