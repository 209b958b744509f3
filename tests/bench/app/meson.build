benchmark(
  'window',
  find_program('../../app/session'),
  args: executable(
    'bench-window',
    'bench-window.c',
    'mg-tour.c',
    'mg-watch.c',
    dependencies: [app_dep, bench_dep],
  ),
  depends: [compiled_schema, margay_app, samples],
  env: {'MARGAY_DATA_DIR': meson.project_build_root() / 'data'},
  suite: 'app',
  timeout: 3600,
)
