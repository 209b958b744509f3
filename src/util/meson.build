util_deps = [gio_dep, math_dep]
util_dep = declare_dependency(
  link_with: static_library(
    'margay-util',
    'mg-error.c',
    'mg-memory.c',
    'mg-parallel.c',
    'mg-progress.c',
    'mg-table.c',
    'mg-text.c',
    'mg-variant.c',
    include_directories: src_inc,
    dependencies: util_deps,
  ),
  include_directories: src_inc,
  dependencies: util_deps,
)
