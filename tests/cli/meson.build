test_cli_deps = [analysis_dep, generator_dep, test_paje_dep]
test_cli_dep = declare_dependency(
  link_with: static_library('margay-test-cli', 'mg-test-cli.c', dependencies: test_cli_deps),
  dependencies: test_cli_deps,
)

# Few machines have a French locale installed, but most have its source.
test_locales = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/fr_FR')
  test_locales += custom_target(
    output: 'fr_FR.UTF-8',
    command: [localedef, '--inputfile=fr_FR', '--charmap=UTF-8', '@OUTPUT@'],
  )
endif

foreach name : ['commands', 'dump', 'manual']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_cli_dep),
    depends: [margay_cli, test_locales],
    env: test_env + {'MARGAY_TEST_LOCALES': meson.current_build_dir()},
    protocol: 'tap',
    suite: 'cli',
    timeout: 120,
  )
endforeach
