tests_inc = include_directories('..')
test_support_dep = declare_dependency(
  link_with: static_library(
    'margay-test',
    'mg-test-trace.c',
    'mg-test.c',
    include_directories: tests_inc,
    dependencies: import_dep,
  ),
  include_directories: tests_inc,
  dependencies: import_dep,
)
