writer_sources = files('mg-write-mpe.c', 'mg-write-text.c', 'mg-write.c')
writer_args = []
if otf2_dep.found()
  writer_sources += files('mg-write-otf2.c')
  writer_args += '-DHAVE_OTF2'
endif

writer_dep = declare_dependency(
  link_with: static_library(
    'margay-test-writers',
    writer_sources,
    c_args: writer_args,
    dependencies: test_support_dep,
  ),
  compile_args: writer_args,
  dependencies: test_support_dep,
)

benchmark(
  'formats',
  executable('bench-formats', 'bench-formats.c', dependencies: [bench_dep, writer_dep]),
  suite: 'import',
  timeout: 900,
)
