# The hot loops are built once for each instruction set; mg-dispatch.c chooses at run time.
kernel_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_flags += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mfma', '-mprefer-vector-width=512'],
  }
endif

kernels = []
foreach name, flags : kernel_flags
  kernels += static_library(
    'margay-kernels-' + name,
    'mg-kernels.c',
    c_args: flags + [
      '-DKERNELS=mg_kernels_' + name,
      '-DKERNELS_NAME="@0@"'.format(name),
      '-ffp-contract=fast',
      '-fno-trapping-math',
    ],
    dependencies: util_dep,
  )
endforeach

aggregate_dep = declare_dependency(
  link_with: static_library(
    'margay-aggregate',
    'mg-default-level.c',
    'mg-dispatch.c',
    'mg-levels.c',
    'mg-losses.c',
    'mg-nodes.c',
    'mg-partition.c',
    'mg-play.c',
    'mg-problem.c',
    'mg-scoring.c',
    'mg-solver.c',
    link_with: kernels,
    dependencies: util_dep,
  ),
  dependencies: util_dep,
)
