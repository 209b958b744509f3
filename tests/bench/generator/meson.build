generator_dep = declare_dependency(
  link_with: static_library(
    'margay-generator',
    'mg-generator.c',
    'mg-paje-writer.c',
    dependencies: util_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: util_dep,
)

generate_trace = executable('generate-trace', 'generate-trace.c', dependencies: generator_dep)

test(
  'generator',
  executable(
    'test-generator',
    'test-generator.c',
    dependencies: [generator_dep, import_dep, test_support_dep],
  ),
  env: test_env,
  protocol: 'tap',
  suite: 'data',
)
