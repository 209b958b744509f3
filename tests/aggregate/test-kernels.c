/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-kernels.h"
#include "support/mg-test.h"

#include <float.h>
#include <math.h>

#define N_CELLS 10003

static void
test_logarithm (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autofree double *row = g_new0 (double, N_CELLS);

  /* Zero, powers of two, numbers around 1, where the logarithm vanishes, and any others. */
  for (guint i = 1; i < N_CELLS; i++)
    row[i] = i < 1000   ? ldexp (1, (int) i - 500)
             : i < 5000 ? 1 + g_rand_double_range (rand, -0.5, 1) / (1 << i % 30)
                        : exp2 (g_rand_double_range (rand, -900, 900));

  for (const MgKernels *const *kernels = mg_kernels_list (); *kernels != NULL; kernels++)
    {
      g_autofree double *sums = g_new0 (double, N_CELLS), *bits = g_new0 (double, N_CELLS);
      g_autofree double *changes = g_new0 (double, N_CELLS);

      (*kernels)->add_row (row, N_CELLS, sums, bits, changes);
      g_assert_cmpfloat (bits[0], ==, 0);
      for (guint i = 1; i < N_CELLS; i++)
        g_assert_cmpfloat (fabs (bits[i] - row[i] * log2 (row[i])), <=,
                           4 * DBL_EPSILON * fabs (bits[i]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/kernels/logarithm", test_logarithm);
  return g_test_run ();
}
