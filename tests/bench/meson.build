subdir('generator')

bench_deps = [generator_dep, test_support_dep]
bench_dep = declare_dependency(
  link_with: static_library('margay-bench', 'mg-bench.c', 'mg-shapes.c', dependencies: bench_deps),
  dependencies: bench_deps,
)

subdir('import')
subdir('width')
subdir('aggregate')
subdir('findings')
subdir('chart')
if gui
  subdir('app')
endif
