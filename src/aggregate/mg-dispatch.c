/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-kernels.h"

extern const MgKernels mg_kernels_avx512, mg_kernels_avx2, mg_kernels_portable;

static const MgKernels *_Atomic chosen;

const MgKernels *const *
mg_kernels_list (void)
{
#ifdef __x86_64__
  static const MgKernels *const all[] = { &mg_kernels_avx512, &mg_kernels_avx2,
                                          &mg_kernels_portable, NULL };

  if (!__builtin_cpu_supports ("avx2") || !__builtin_cpu_supports ("fma"))
    return all + 2;
  if (!__builtin_cpu_supports ("avx512f") || !__builtin_cpu_supports ("avx512dq"))
    return all + 1;
#else
  static const MgKernels *const all[] = { &mg_kernels_portable, NULL };
#endif
  return all;
}

const MgKernels *
mg_kernels_get (void)
{
  const MgKernels *kernels = chosen;

  return kernels != NULL ? kernels : mg_kernels_list ()[0];
}

void
mg_kernels_set (const MgKernels *kernels)
{
  chosen = kernels;
}
