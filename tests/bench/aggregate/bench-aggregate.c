/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times the solvers on models in memory. An argument keeps only the cases whose names hold it. */

#include "aggregate/mg-kernels.h"
#include "bench/aggregate/mg-test-matrix.h"

#include <math.h>
#include <stdio.h>

typedef struct
{
  const char *name;
  guint n_leaves;
  guint n_values;
  guint n_slices;
  guint fan_out; /* 0 for time alone */
} Case;

static const Case cases[] = {
  { "time", 1024, 8, 200 },
  { "time, long", 512, 8, 600 },
  { "time, many slices", 64, 8, 5000 },
  { "time, many producers", 100000, 4, 100 },
  { "time, many values", 4, 10000, 100 },
  { "space-time", 1024, 8, 100, 8 },
  { "space-time, flat", 1024, 8, 100, 1024 },
  { "space-time, binary", 1024, 8, 100, 2 },
  { "space-time, many slices", 64, 8, 1000, 8 },
  { "space-time, wide", 16384, 8, 100, 16 },
  { "space-time, many producers", 100000, 4, 100, 16 },
  { "space-time, many values", 4, 10000, 100, 4 },
};

static double
lap (GTimer *timer)
{
  double seconds = g_timer_elapsed (timer, NULL);

  g_timer_start (timer);
  return seconds;
}

static void
run_case (const Case *c)
{
  g_autoptr (MgTestMatrix) test =
      mg_test_matrix_new_run (c->n_leaves, c->n_values, c->n_slices, 0.2);
  g_autoptr (MgPartition) partition = NULL;
  g_autoptr (MgProblem) problem = NULL;
  g_autoptr (MgLevels) levels = NULL;
  g_autoptr (GTimer) timer = NULL;

  if (c->fan_out > 0)
    mg_test_matrix_add_tree (test, c->fan_out);
  printf ("%s, %u x %u x %u (%s, %.0f MB at most): ", c->name, c->n_leaves, c->n_values,
          c->n_slices, mg_kernels_get ()->name,
          mg_problem_estimate_memory (&test->matrix, c->fan_out > 0 ? &test->hierarchy : NULL) /
              1e6);

  timer = g_timer_new ();
  problem = mg_test_matrix_prepare (test);
  printf ("prepare %.3f s, ", lap (timer));
  levels = mg_levels_new (problem, MG_GAIN_COUNT);
  partition = mg_levels_solve_default (levels, NULL, NULL);
  printf ("%s %.3f s", c->fan_out > 0 ? "default level" : "all levels", lap (timer));

  for (guint i = 0; c->fan_out > 0 && i < 2; i++)
    {
      g_autoptr (MgPartition) further = mg_levels_solve (levels, i == 0 ? 0.5 : 0.01, NULL, NULL);

      printf (", %zu parts %.3f s", further->n_parts, lap (timer));
    }
  printf ("\n");
}

/* The logarithms of the time solver, and nothing else, as a plain loop would take them. */
static void
run_scalar_loop (const Case *c)
{
  g_autoptr (MgTestMatrix) test =
      mg_test_matrix_new_run (c->n_leaves, c->n_values, c->n_slices, 0.2);
  g_autoptr (GTimer) timer = g_timer_new ();
  double bits = 0;

  for (gsize row = 0; row < test->matrix.n_rows; row++)
    for (guint first = 0; first < c->n_slices; first++)
      {
        const double *cells = mg_matrix_get_row (&test->matrix, row);
        double sum = 0;

        for (guint last = first; last < c->n_slices; last++)
          {
            sum += cells[last];
            bits += sum * log2 (sum);
          }
      }
  printf ("%s, a scalar loop over the logarithms alone: %.3f s (%.3g bits)\n", c->name, lap (timer),
          bits);
}

int
main (int argc, char **argv)
{
  for (const Case *c = cases; c < cases + G_N_ELEMENTS (cases); c++)
    if (argc < 2 || strstr (c->name, argv[1]) != NULL)
      run_case (c);

  if (argc < 2)
    {
      run_scalar_loop (&cases[0]);
      for (const MgKernels *const *kernels = mg_kernels_list () + 1; *kernels != NULL; kernels++)
        {
          mg_kernels_set (*kernels);
          run_case (&cases[0]);
          run_case (&cases[5]);
        }
    }
  return 0;
}
