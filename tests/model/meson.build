test_paje_deps = [import_dep, model_dep, test_support_dep]
test_paje_dep = declare_dependency(
  link_with: static_library(
    'margay-test-paje',
    'mg-random-trace.c',
    'mg-test-paje.c',
    dependencies: test_paje_deps,
  ),
  dependencies: test_paje_deps,
)

foreach name : ['operators', 'selection', 'statistics', 'tree']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_paje_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'model',
  )
endforeach

subdir('details')
