/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/aggregate/mg-test-matrix.h"
#include "support/mg-test.h"
#include "util/mg-error.h"
#include "util/mg-parallel.h"

#include <math.h>

static MgLevels *
new_levels (MgTestMatrix *test, MgGain measure)
{
  g_autoptr (MgProblem) problem = mg_test_matrix_prepare (test);

  return mg_levels_new (problem, measure);
}

static MgPartition *
solve_default (MgTestMatrix *test, MgGain measure)
{
  g_autoptr (MgLevels) levels = new_levels (test, measure);

  return mg_levels_solve_default (levels, NULL, NULL);
}

static GArray *
list_all (MgTestMatrix *test, MgGain measure)
{
  g_autoptr (MgLevels) levels = new_levels (test, measure);

  g_assert_true (mg_levels_refine (levels, MG_LEVELS_ALL, NULL, NULL));
  return mg_levels_dup_list (levels);
}

static MgTestMatrix *
new_small_tree (void)
{
  MgTestMatrix *test = mg_test_matrix_new_run (9, 2, 18, 0.4);

  mg_test_matrix_add_tree (test, 3);
  return test;
}

static void
assert_same_levels (GArray *a, GArray *b)
{
  g_assert_cmpuint (a->len, ==, b->len);
  for (guint i = 0; i < a->len; i++)
    {
      g_assert_cmpuint (g_array_index (a, MgLevel, i).n_parts, ==,
                        g_array_index (b, MgLevel, i).n_parts);
      g_assert_cmpfloat_with_epsilon (g_array_index (a, MgLevel, i).p_min,
                                      g_array_index (b, MgLevel, i).p_min, 1e-9);
    }
}

static void
test_at_most_parts (void)
{
  g_autoptr (MgTestMatrix) test = new_small_tree ();
  g_autoptr (GArray) all = list_all (test, MG_GAIN_COUNT);

  for (gsize most = 1; most < 170; most += 13)
    {
      g_autoptr (MgLevels) levels = new_levels (test, MG_GAIN_COUNT);
      g_autoptr (MgPartition) partition = mg_levels_solve_parts (levels, most, NULL, NULL);
      const MgLevel *level = &g_array_index (all, MgLevel, 0);

      while (level->n_parts > most)
        level++;
      g_assert_cmpuint (partition->n_parts, ==, level->n_parts);
      g_assert_false (mg_levels_is_complete (levels));
    }
}

static void
assert_same_choice (MgPartition *a, MgPartition *b)
{
  g_assert_cmpuint (a->n_parts, ==, b->n_parts);
  g_assert_cmpfloat (a->loss, ==, b->loss);
  g_assert_cmpfloat (a->p, ==, b->p);
  mg_partition_unref (a);
  mg_partition_unref (b);
}

static void
test_coarse_levels_suffice (void)
{
  guint n_spared = 0;

  for (guint round = 0; round < 24; round++)
    {
      g_autoptr (MgTestMatrix) test = mg_test_matrix_new_run (3, 2, 150 + 7 * round, 0.04 * round);
      g_autoptr (MgLevels) all = new_levels (test, round % 2);
      g_autoptr (MgLevels) few = new_levels (test, round % 2);

      g_assert_true (mg_levels_refine (all, MG_LEVELS_ALL, NULL, NULL));
      assert_same_choice (mg_levels_solve_default (all, NULL, NULL),
                          mg_levels_solve_default (few, NULL, NULL));
      n_spared += !mg_levels_is_complete (few);
      for (gsize most = 1; most < 200; most = 2 * most + round % 3)
        assert_same_choice (mg_levels_solve_parts (all, most, NULL, NULL),
                            mg_levels_solve_parts (few, most, NULL, NULL));
    }
  g_assert_cmpuint (n_spared, >, 12);
}

/* In a large model, the way to a coarse level passes through no fine one. */
static void
test_vast_gap (void)
{
  g_autoptr (MgTestMatrix) test = mg_test_matrix_new_run (27000, 1, 8, 0.2);
  g_autoptr (MgProblem) problem = NULL;
  g_autoptr (MgLevels) levels = NULL;
  g_autoptr (MgPartition) partition = NULL;
  g_autoptr (MgPartition) finer = NULL;
  g_autoptr (MgPartition) finest = NULL;
  g_autoptr (GArray) list = NULL;
  const MgLevel *level;

  for (guint i = 0; i < test->cells->len; i++)
    g_array_index (test->cells, double, i) *= 1 + i / 4096 % 7;
  mg_test_matrix_add_tree (test, 8);
  problem = mg_test_matrix_prepare (test);
  levels = mg_levels_new (problem, MG_GAIN_COUNT);
  partition = mg_levels_solve_parts (levels, 100, NULL, NULL);
  list = mg_levels_dup_list (levels);
  level = &g_array_index (list, MgLevel, mg_level_list_find (list, partition));
  finer = mg_problem_solve (problem, MG_GAIN_COUNT, level->p_min * (1 - 1e-6), NULL, NULL);
  finest = mg_problem_solve (problem, MG_GAIN_COUNT, 0, NULL, NULL);

  g_assert_cmpuint (partition->n_parts, <=, 100);
  g_assert_cmpuint (finer->n_parts, >, 100);
  g_assert_cmpfloat (mg_levels_get_steps (levels), <, finest->n_steps);
}

static void
refine_or_solve (gsize index, guint worker, gpointer levels)
{
  g_autoptr (MgPartition) partition = mg_levels_solve (levels, (index % 41) / 40.0, NULL, NULL);

  g_assert_nonnull (partition);
  g_assert_true (mg_levels_refine (levels, 2, NULL, NULL));
}

/* However the levels are come by, and by however many threads, they end up the same. */
static void
test_any_order (void)
{
  for (MgGain measure = MG_GAIN_COUNT; measure <= MG_GAIN_ENTROPY; measure++)
    {
      g_autoptr (MgTestMatrix) test = new_small_tree ();
      g_autoptr (GArray) all = list_all (test, measure);
      g_autoptr (MgLevels) levels = new_levels (test, measure);
      g_autoptr (GArray) list = NULL;

      mg_parallel_for (60, 4, refine_or_solve, levels);
      g_assert_true (mg_levels_refine (levels, MG_LEVELS_ALL, NULL, NULL));
      list = mg_levels_dup_list (levels);
      assert_same_levels (list, all);
    }
}

static void
test_coarse_first (void)
{
  g_autoptr (MgTestMatrix) test = new_small_tree ();
  g_autoptr (GArray) all = list_all (test, MG_GAIN_COUNT);
  g_autoptr (MgLevels) levels = new_levels (test, MG_GAIN_COUNT);
  g_autoptr (GArray) list = NULL;

  g_assert_true (mg_levels_refine (levels, 16, NULL, NULL));
  g_assert_false (mg_levels_is_complete (levels));
  list = mg_levels_dup_list (levels);
  for (guint i = 1; i <= 3; i++)
    g_assert_cmpuint (g_array_index (list, MgLevel, list->len - i).n_parts, ==,
                      g_array_index (all, MgLevel, all->len - i).n_parts);
}

static void
count_release (gpointer count)
{
  ++*(guint *) count;
}

static void
test_cancel (void)
{
  g_autoptr (MgTestMatrix) test = new_small_tree ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (MgProgress) progress = mg_progress_new (cancellable);
  g_autoptr (MgLevels) levels = new_levels (test, MG_GAIN_COUNT);
  g_autoptr (GError) error = NULL;
  guint n_releases = 0;

  g_cancellable_cancel (cancellable);
  g_assert_null (mg_levels_solve_default (levels, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (mg_levels_refine (levels, 1, progress, NULL));
  g_assert_null (mg_problem_new (&test->matrix, NULL, &n_releases, count_release, progress, NULL));
  g_assert_null (
      mg_problem_new (&test->matrix, &test->hierarchy, &n_releases, count_release, progress, NULL));
  g_assert_cmpuint (n_releases, ==, 2);
}

static void
test_memory (void)
{
  g_autoptr (MgTestMatrix) test = mg_test_matrix_new (1024, 8, 100);

  test->matrix.n_rows = 8192;
  mg_test_matrix_add_tree (test, 8);
  g_assert_cmpuint (mg_problem_estimate_memory (&test->matrix, &test->hierarchy), <, 50 << 20);
  test->matrix.n_slices = 100000;
  g_assert_cmpuint (mg_problem_estimate_memory (&test->matrix, NULL), >, 40000000000);
  g_assert_cmpuint (mg_problem_estimate_memory (&test->matrix, &test->hierarchy), >,
                    147 * 40000000000);
}

static void
test_too_long (void)
{
  g_autoptr (MgTestMatrix) test = mg_test_matrix_new_run (64, 1, 5000, 0);
  g_autoptr (GError) error = NULL;

  mg_test_matrix_add_tree (test, 8);
  g_assert_null (mg_problem_new (&test->matrix, &test->hierarchy, NULL, NULL, NULL, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, "lower the slices to 3400"));
}

/* Nothing to tell apart, and numbers too large to add up, both end. */
static void
test_degenerate (void)
{
  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (MgTestMatrix) test = mg_test_matrix_new (4, 1, 12);
      g_autoptr (MgPartition) partition = NULL;
      g_autoptr (GArray) all = NULL;

      if (round & 1)
        mg_test_matrix_add_tree (test, 2);
      if (round & 2)
        mg_test_matrix_add_row (test, 1, 0)[3] = G_MAXDOUBLE;
      all = list_all (test, round / 4);
      partition = solve_default (test, round / 4);
      g_assert_cmpuint (partition->n_parts, >=, 1);
      g_assert_true (round & 2 || (all->len == 1 && partition->n_parts == 1));
    }
}

static void
test_default_phases (void)
{
  for (guint round = 0; round < 16; round++)
    {
      static const guint lengths[] = { 12, 30, 99, 600 };
      guint n_slices = lengths[round / 4];
      g_autoptr (MgTestMatrix) test =
          mg_test_matrix_new_run (16, 3, n_slices, round & 2 ? 0.5 : 0.01);
      g_autoptr (MgPartition) partition = NULL;

      if (round & 1)
        mg_test_matrix_add_tree (test, 4);
      partition = solve_default (test, MG_GAIN_COUNT);
      g_assert_cmpuint (partition->n_parts, ==, 3);
      g_assert_cmpuint (partition->parts[1].first, ==, n_slices / 3);
    }
}

/* Ranks that compute and wait in step, and compute less from 40% to 60% of the run. */
static MgTestMatrix *
new_iterating (double n_iterations, double slowed_share)
{
  MgTestMatrix *test = mg_test_matrix_new (8, 2, 100);

  for (guint row = 0; row < 16; row++)
    {
      double *cells = mg_test_matrix_add_row (test, row / 2, row % 2);

      for (guint step = 0; step < 10000; step++)
        {
          double share = step >= 4000 && step < 6000 ? slowed_share : 0.8;

          cells[step / 100] += (fmod (step * n_iterations / 10000, 1) < share) == row % 2;
        }
    }
  return test;
}

static void
test_default_beats (void)
{
  static const double iterations[] = { 20, 37, 61, 85, 97, 103, 130, 210 };

  for (guint i = 0; i < G_N_ELEMENTS (iterations); i++)
    {
      g_autoptr (MgTestMatrix) steady = new_iterating (iterations[i], 0.8);
      g_autoptr (MgTestMatrix) slowed = new_iterating (iterations[i], 0.2);
      g_autoptr (MgPartition) one = solve_default (steady, MG_GAIN_COUNT);
      g_autoptr (MgPartition) three = solve_default (slowed, MG_GAIN_COUNT);

      /* A beat of three waves in the whole run cannot be told from phases. */
      g_assert_cmpuint (one->n_parts, <=, fabs (iterations[i] - 100) < 5 ? 7 : 1);
      g_assert_cmpuint (three->n_parts, ==, 3);
      g_assert_cmpfloat_with_epsilon (three->parts[1].first, 40, 2.5);
      g_assert_cmpfloat_with_epsilon (three->parts[2].first, 60, 2.5);
    }
}

static void
test_default_culprit (void)
{
  g_autoptr (MgTestMatrix) test = mg_test_matrix_new_run (256, 3, 99, 0.1);
  g_autoptr (MgPartition) partition = NULL;
  guint n_found = 0;

  /* Leaf 0, which is node 3. */
  for (guint t = 40; t < 60; t++)
    g_array_index (test->cells, double, t) *= 4;
  mg_test_matrix_add_tree (test, 8);
  partition = solve_default (test, MG_GAIN_COUNT);

  for (const MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    n_found += part->node == 3 && part->first == 40 && part->last == 59;
  g_assert_cmpuint (n_found, ==, 1);
  g_assert_cmpuint (partition->n_parts, <, 30);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/levels/at-most-parts", test_at_most_parts);
  g_test_add_func ("/levels/coarse-levels-suffice", test_coarse_levels_suffice);
  g_test_add_func ("/levels/vast-gap", test_vast_gap);
  g_test_add_func ("/levels/any-order", test_any_order);
  g_test_add_func ("/levels/coarse-first", test_coarse_first);
  g_test_add_func ("/levels/cancel", test_cancel);
  g_test_add_func ("/levels/memory", test_memory);
  g_test_add_func ("/levels/too-long", test_too_long);
  g_test_add_func ("/levels/degenerate", test_degenerate);
  g_test_add_func ("/levels/default/beats", test_default_beats);
  g_test_add_func ("/levels/default/phases", test_default_phases);
  g_test_add_func ("/levels/default/culprit", test_default_culprit);
  return g_test_run ();
}
