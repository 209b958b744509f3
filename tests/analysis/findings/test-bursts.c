/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "analysis/findings/mg-bursts.h"
#include "support/mg-test.h"

static void
assert_strength (const double *running, guint n_slices, MgBurst burst)
{
  double mean = mg_running_get_net_mean (running, n_slices, burst.window);

  g_assert_cmpfloat_with_epsilon (burst.strength, mean * sqrt (mg_window_get_length (burst.window)),
                                  1e-9);
}

/* The searches find every edge's extremes at once; the net mean walks to those of one window. */
static void
test_strength_is_net_mean (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint n_slices = 1; n_slices <= 400; n_slices++)
    {
      g_autofree double *running = g_new0 (double, n_slices + 1);
      g_autofree double *scratch = mg_bursts_new_scratch (n_slices);
      MgBurst rough, fitted;

      for (guint t = 0; t < n_slices; t++)
        running[t + 1] = running[t] + g_rand_double_range (rand, -1, 1.2);
      rough = mg_running_find_burst (running, n_slices, 1, scratch);
      fitted = mg_running_fit_burst (running, n_slices, rough.window, scratch);

      assert_strength (running, n_slices, fitted);
      if (rough.strength > 0)
        {
          assert_strength (running, n_slices, rough);
          g_assert_cmpfloat (fitted.strength, >=, rough.strength);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bursts/strength-is-net-mean", test_strength_is_net_mean);
  return g_test_run ();
}
