fuzz_dep = declare_dependency(
  link_with: static_library('margay-fuzz', 'mg-fuzz.c', dependencies: [analysis_dep, writer_dep]),
  dependencies: [analysis_dep, writer_dep],
)

test(
  'damage',
  executable('test-damage', 'test-damage.c', dependencies: fuzz_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'fuzz',
  timeout: 300,
)

fuzz_args = ['-DTESTS="@0@"'.format(meson.current_source_dir())]

if get_option('fuzzers')
  fuzz_targets = ['paje', 'chrome', 'paraver', 'pjdump', 'slog1', 'slog2', 'clog2']
  fuzz_targets += ['analysis', 'model', 'producers', 'lesson']
  if otf2_dep.found()
    fuzz_targets += 'otf2'
  endif

  foreach target : fuzz_targets
    executable(
      'fuzz-' + target,
      'fuzz.c',
      c_args: fuzz_args + '-DTARGET="@0@"'.format(target),
      link_args: '-fsanitize=fuzzer',
      dependencies: fuzz_dep,
    )
  endforeach
else
  # Compiled all the same, so that the compiler and the linter see it.
  static_library('fuzz-entry', 'fuzz.c', c_args: fuzz_args + '-DTARGET="paje"', dependencies: fuzz_dep)
endif
