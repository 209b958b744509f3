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

test_env += {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'TSAN_OPTIONS': 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'threads.supp',
}

glib_ordering = shared_module(
  'glib-ordering',
  'mg-glib-ordering.c',
  dependencies: gio_dep,
  override_options: ['b_sanitize=none'],
)
if get_option('b_sanitize') == 'thread'
  test_env += {'LD_PRELOAD': glib_ordering.full_path()}
endif
