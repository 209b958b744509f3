/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-kernels.h"
#include "bench/aggregate/mg-test-matrix.h"
#include "support/mg-test.h"
#include "util/mg-parallel.h"

#include <math.h>

typedef struct
{
  double gain;
  double loss;
  guint n_parts;
} Outcome;

static gboolean
is_under (const MgHierarchy *tree, guint node, guint top)
{
  while (node > top)
    node = tree->parents[node];
  return node == top;
}

static gboolean
is_leaf (const MgHierarchy *tree, guint node)
{
  return node + 1 == tree->n_nodes || tree->parents[node + 1] != node;
}

/* One bit for each leaf under @top. Time alone counts as one leaf. */
static guint64
find_leaves (const MgHierarchy *tree, guint top)
{
  guint64 leaves = tree->n_nodes == 0;

  for (guint node = 0, leaf = 0; node < tree->n_nodes; node++)
    if (is_leaf (tree, node))
      leaves |= (guint64) is_under (tree, node, top) << leaf++;
  return leaves;
}

/* Straight from the definitions, as a divergence from the mean. */
static Outcome
measure_naively (const MgTestMatrix *test, MgGain measure, guint node, guint first, guint last)
{
  const MgMatrix *matrix = &test->matrix;
  gboolean in_time = test->hierarchy.n_nodes == 0;
  guint64 leaves = find_leaves (&test->hierarchy, node);
  double n = __builtin_popcountll (leaves) * (last - first + 1), entropy = 0, loss = 0;
  g_autofree double *sums = g_new0 (double, matrix->n_rows + matrix->n_values);

  for (guint pass = 0; pass < 2; pass++)
    for (gsize row = 0; row < matrix->n_rows; row++)
      for (guint t = first; t <= last && (in_time || leaves >> matrix->row_leaves[row] & 1); t++)
        {
          double v = mg_matrix_get_row (matrix, row)[t];
          double *sum = &sums[in_time ? row : matrix->row_values[row]];

          *sum += pass == 0 ? v : 0;
          loss += pass == 1 && v > 0 ? v * log2 (v * n / *sum) : 0;
          entropy += pass == 1 && v > 0 ? v * log2 (*sum / v) : 0;
        }
  return (Outcome){ measure == MG_GAIN_COUNT ? n - 1 : entropy, loss, 1 };
}

static GArray *
combine (GArray *a, GArray *b)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (Outcome));

  for (guint i = 0; i < a->len * b->len; i++)
    {
      Outcome x = g_array_index (a, Outcome, i / b->len),
              y = g_array_index (b, Outcome, i % b->len);
      Outcome both = { x.gain + y.gain, x.loss + y.loss, x.n_parts + y.n_parts };

      g_array_append_val (all, both);
    }
  g_array_unref (a);
  g_array_unref (b);
  return all;
}

static void
append_all (GArray *all, GArray *more)
{
  g_array_append_vals (all, more->data, more->len);
  g_array_unref (more);
}

/* Every partition of the node over the slices; with @may_cut unset, those with no cut across it. */
static GArray *
enumerate (const MgTestMatrix *test, MgGain measure, guint node, guint first, guint last,
           gboolean may_cut)
{
  Outcome whole = measure_naively (test, measure, node, first, last);
  GArray *all = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof whole), &whole, 1);
  GArray *children = NULL;

  for (guint child = node + 1; child < test->hierarchy.n_nodes; child++)
    if (test->hierarchy.parents[child] == node)
      {
        GArray *own = enumerate (test, measure, child, first, last, TRUE);

        children = children != NULL ? combine (children, own) : own;
      }
  if (children != NULL)
    append_all (all, children);

  for (guint cut = first; may_cut && cut < last; cut++)
    append_all (all, combine (enumerate (test, measure, node, first, cut, FALSE),
                              enumerate (test, measure, node, cut + 1, last, TRUE)));
  return all;
}

static double
score (MgGain measure, double p, Outcome outcome, Outcome whole)
{
  if (measure == MG_GAIN_ENTROPY)
    return p * outcome.gain - (1 - p) * outcome.loss;
  return p * outcome.gain / MAX (whole.gain, 1) -
         (1 - p) * outcome.loss / (whole.loss > 1e-12 ? whole.loss : 1);
}

/* Checks that the parts tile the model, in order, with the right numbers. */
static Outcome
check_parts (const MgTestMatrix *test, const MgPartition *partition)
{
  g_autofree guint64 *covered = g_new0 (guint64, test->matrix.n_slices);

  for (const MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    {
      Outcome naive =
          measure_naively (test, partition->measure, part->node, part->first, part->last);
      guint64 leaves = find_leaves (&test->hierarchy, part->node);

      g_assert_cmpfloat_with_epsilon (part->gain, naive.gain, 1e-9);
      g_assert_cmpfloat_with_epsilon (part->loss, naive.loss, 1e-9);
      g_assert_true (part == partition->parts || part->node > part[-1].node ||
                     (part->node == part[-1].node && part->first > part[-1].last));
      for (guint t = part->first; t <= part->last; t++)
        {
          g_assert_false (covered[t] & leaves);
          covered[t] |= leaves;
        }
    }
  for (guint t = 0; t < test->matrix.n_slices; t++)
    g_assert_cmpuint (covered[t], ==, find_leaves (&test->hierarchy, 0));
  return (Outcome){ partition->gain, partition->loss, partition->n_parts };
}

static void
add_random_tree (MgTestMatrix *test, GRand *rand, guint parent, guint n_leaves)
{
  guint node = mg_test_matrix_add_node (test, parent);

  if (n_leaves == 1 && g_rand_int_range (rand, 0, 6) > 0)
    return;
  for (guint size, left = n_leaves; left > 0; left -= size)
    {
      size = g_rand_int_range (rand, 1, MIN (left, MAX (n_leaves, 2) - 1) + 1);
      add_random_tree (test, rand, node, size);
    }
}

/* Small whole numbers make ties, zeros and identical neighbours common. */
static MgTestMatrix *
make_random (GRand *rand, guint n_leaves, guint n_slices, gboolean with_tree)
{
  MgTestMatrix *test = mg_test_matrix_new (n_leaves, g_rand_int_range (rand, 1, 4), n_slices);
  gboolean whole_numbers = g_rand_boolean (rand);

  for (guint i = 0; i < n_leaves * test->matrix.n_values; i++)
    if (g_rand_int_range (rand, 0, 5) > 0)
      {
        double *cells = mg_test_matrix_add_row (test, i / test->matrix.n_values,
                                                (i + 1) % test->matrix.n_values);

        for (guint t = 0; t < n_slices; t++)
          cells[t] =
              t > 0 && g_rand_boolean (rand)
                  ? cells[t - 1]
                  : g_rand_int_range (rand, 0, 3) * (whole_numbers ? 1 : g_rand_double (rand));
      }
  if (with_tree)
    add_random_tree (test, rand, 0, n_leaves);
  return test;
}

static void
check_best (const GArray *all, MgGain measure, double p, Outcome found)
{
  const Outcome *outcomes = (gconstpointer) all->data;
  double best = score (measure, p, found, outcomes[0]);

  for (guint i = 0; i < all->len; i++)
    {
      double other = score (measure, p, outcomes[i], outcomes[0]);

      if (other > best + 1e-10 || (other > best - 1e-14 && outcomes[i].n_parts < found.n_parts))
        g_error ("p = %g: %u parts score %.17g, and %u score %.17g", p, found.n_parts, best,
                 outcomes[i].n_parts, other);
    }
}

/* A hull is whole if each level is best at both ends of its range. */
static void
check_against_brute_force (MgTestMatrix *test, MgGain measure, GRand *rand)
{
  g_autoptr (GArray) all = enumerate (test, measure, 0, 0, test->matrix.n_slices - 1, TRUE);
  g_autoptr (MgProblem) problem = mg_test_matrix_prepare (test);
  g_autoptr (MgLevels) levels = mg_levels_new (problem, measure);
  g_autoptr (GArray) list = NULL;
  double reached = 0;

  for (guint i = 0; i < 4; i++)
    {
      double p = i < 2 ? i : pow (g_rand_double (rand), 2);
      g_autoptr (MgPartition) partition = mg_problem_solve (problem, measure, p, NULL, NULL);

      check_best (all, measure, p, check_parts (test, partition));
    }

  g_assert_true (mg_levels_refine (levels, MG_LEVELS_ALL, NULL, NULL));
  g_assert_true (mg_levels_is_complete (levels));
  list = mg_levels_dup_list (levels);
  for (guint i = 0; i < list->len; i++)
    {
      const MgLevel *level = &g_array_index (list, MgLevel, i);
      g_autoptr (MgPartition) partition = mg_problem_solve (problem, measure, level->p, NULL, NULL);

      g_assert_cmpfloat (level->p_min, ==, reached);
      g_assert_cmpuint (mg_level_list_find (list, partition), ==, i);
      g_assert_cmpuint (partition->n_parts, ==, level->n_parts);
      check_best (all, measure, level->p, check_parts (test, partition));
      check_best (all, measure, level->p_min, (Outcome){ level->gain, level->loss });
      check_best (all, measure, level->p_max, (Outcome){ level->gain, level->loss });
      reached = level->p_max;
    }
  g_assert_cmpfloat (reached, ==, 1);
}

static void
test_brute_force (gconstpointer with_tree)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 300; round++)
    {
      guint n_leaves = g_rand_int_range (rand, 1, 5);
      guint n_slices = g_rand_int_range (rand, 1, with_tree ? 7 - n_leaves + (n_leaves == 4) : 12);
      g_autoptr (MgTestMatrix) test = make_random (rand, n_leaves, n_slices, with_tree != NULL);

      check_against_brute_force (test, round % 2, rand);
    }
}

/* The textbook recurrence, for models that span several strips and are too big to enumerate. */
static double *
solve_naively (const MgTestMatrix *test, MgGain measure, double p, guint node)
{
  guint n = test->matrix.n_slices;
  Outcome whole = measure_naively (test, measure, 0, 0, n - 1);
  g_autofree double *children = g_new0 (double, n *n);
  double *best = g_new (double, n *n);
  gboolean has_children = FALSE;

  for (guint child = node + 1; child < test->hierarchy.n_nodes; child++)
    if (test->hierarchy.parents[child] == node)
      {
        g_autofree double *own = solve_naively (test, measure, p, child);

        for (guint i = 0; i < n * n; i++)
          children[i] += i / n <= i % n ? own[i] : 0;
        has_children = TRUE;
      }

  for (guint first = n; first-- > 0;)
    for (guint last = first; last < n; last++)
      {
        double top = score (measure, p, measure_naively (test, measure, node, first, last), whole);

        top = has_children ? MAX (top, children[first * n + last]) : top;
        for (guint cut = first; cut < last; cut++)
          top = MAX (top, best[first * n + cut] + best[(cut + 1) * n + last]);
        best[first * n + last] = top;
      }
  return best;
}

static void
test_recurrence (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 48; round++)
    {
      MgGain measure = round % 2;
      guint n_slices = g_rand_int_range (rand, 7, round % 3 > 0 ? 35 : 70);
      g_autoptr (MgTestMatrix) test =
          make_random (rand, g_rand_int_range (rand, 2, 9), n_slices, round % 3 > 0);
      double p = g_rand_double (rand) * 0.8;
      g_autofree double *best = solve_naively (test, measure, p, 0);
      Outcome whole = measure_naively (test, measure, 0, 0, n_slices - 1);

      for (const MgKernels *const *kernels = mg_kernels_list (); *kernels != NULL; kernels++)
        {
          g_autoptr (MgProblem) problem = NULL;
          g_autoptr (MgPartition) partition = NULL;

          mg_kernels_set (*kernels);
          problem = mg_test_matrix_prepare (test);
          partition = mg_problem_solve (problem, measure, p, NULL, NULL);
          g_assert_cmpfloat_with_epsilon (score (measure, p, check_parts (test, partition), whole),
                                          best[n_slices - 1], 1e-9);
        }
    }
  mg_kernels_set (NULL);
}

/* Leaves that are nearly alike, and a few that are not, at prices from those that rule out no
 * children to those that rule out the root's. */
static void
test_nodes_out_of_play (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  guint n_in_between = 0;

  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (MgTestMatrix) test = mg_test_matrix_new_run (24, 2, 12, 0.02 + 0.05 * round);
      g_autoptr (MgProblem) problem = NULL;
      g_autoptr (MgPartition) finest = NULL;
      Outcome whole;

      for (guint i = 0; i < 6; i++)
        g_array_index (test->cells, double, g_rand_int_range (rand, 0, test->cells->len)) *= 3;
      mg_test_matrix_add_tree (test, 2 + round % 3);
      problem = mg_test_matrix_prepare (test);
      finest = mg_problem_solve (problem, MG_GAIN_COUNT, 0, NULL, NULL);
      whole = measure_naively (test, MG_GAIN_COUNT, 0, 0, 11);

      for (guint step = 0; step < 16; step++)
        {
          double p = 0.999 * pow (0.65, step);
          g_autofree double *best = solve_naively (test, MG_GAIN_COUNT, p, 0);
          g_autoptr (MgPartition) found = mg_problem_solve (problem, MG_GAIN_COUNT, p, NULL, NULL);

          g_assert_cmpfloat_with_epsilon (
              score (MG_GAIN_COUNT, p, check_parts (test, found), whole), best[11], 1e-9);
          n_in_between +=
              found->n_steps < finest->n_steps && found->parts[found->n_parts - 1].node > 0;
        }
    }
  g_assert_cmpuint (n_in_between, >, 10);
}

static void
test_terms (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (MgTestMatrix) test = make_random (rand, 6, 20, round % 2);
      g_autoptr (MgProblem) problem = mg_test_matrix_prepare (test);
      guint node = g_rand_int_range (rand, 0, MAX (test->hierarchy.n_nodes, 1));
      guint first = g_rand_int_range (rand, 0, 20), last = g_rand_int_range (rand, first, 20);
      Outcome naive = measure_naively (test, MG_GAIN_ENTROPY, node, first, last), sum = { 0 };
      MgPart part = mg_problem_measure_part (problem, MG_GAIN_ENTROPY, node, first, last);
      g_autoptr (GArray) terms = mg_problem_dup_terms (problem, node, first, last);

      for (guint i = 0; i < terms->len; i++)
        {
          sum.gain += g_array_index (terms, MgTerm, i).entropy;
          sum.loss += g_array_index (terms, MgTerm, i).loss;
        }
      g_assert_cmpfloat_with_epsilon (part.gain, naive.gain, 1e-9);
      g_assert_cmpfloat_with_epsilon (part.loss, naive.loss, 1e-9);
      g_assert_cmpfloat_with_epsilon (sum.gain, naive.gain, 1e-9);
      g_assert_cmpfloat_with_epsilon (sum.loss, naive.loss, 1e-9);
      g_assert_cmpfloat_with_epsilon (mg_problem_score_part (problem, MG_GAIN_ENTROPY, 0.3, &part),
                                      score (MG_GAIN_ENTROPY, 0.3, naive, naive), 1e-9);
    }
}

/* At any scale, p = 0 merges identical cells however their terms cancel, and no others. */
static void
test_identical_cells (void)
{
  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (MgTestMatrix) test = mg_test_matrix_new_run (64, 5, 90, 0);
      double *cells = (gpointer) test->cells->data;
      g_autoptr (MgProblem) problem = NULL;
      g_autoptr (MgPartition) partition = NULL;

      for (guint i = 0; i < test->cells->len; i++)
        cells[i] *= exp10 ((round & 12) * 3.0 - 11);
      cells[89] *= 1 + 1e-7;
      if (round & 2)
        mg_test_matrix_add_tree (test, 4);
      problem = mg_test_matrix_prepare (test);
      partition = mg_problem_solve (problem, round % 2, 0, NULL, NULL);
      g_assert_cmpuint (partition->n_parts, ==, round & 2 ? 2 + 9 + 2 : 4);
      g_assert_cmpfloat (partition->loss, ==, 0);
    }
}

static void
test_threads (void)
{
  for (guint round = 0; round < 3; round++)
    {
      g_autoptr (MgTestMatrix) test =
          mg_test_matrix_new_run (round < 2 ? 200 : 10, 4, round < 2 ? 40 : 530, 0.3);
      g_autoptr (MgPartition) alone = NULL;

      if (round == 1)
        mg_test_matrix_add_tree (test, 100);
      for (guint n_threads = 1; n_threads < 8; n_threads += 3)
        {
          g_autoptr (MgProblem) problem = NULL;
          g_autoptr (MgPartition) partition = NULL;

          mg_parallel_set_n_threads (n_threads);
          problem = mg_test_matrix_prepare (test);
          partition = mg_problem_solve (problem, MG_GAIN_COUNT, 0.1, NULL, NULL);
          alone = alone != NULL ? alone : mg_partition_ref (partition);
          g_assert_cmpuint (partition->n_parts, >, 3);
          g_assert_cmpuint (partition->n_parts, ==, alone->n_parts);
          g_assert_cmpfloat (partition->loss, ==, alone->loss);
        }
    }
  mg_parallel_set_n_threads (0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/solver/brute-force/time", NULL, test_brute_force);
  g_test_add_data_func ("/solver/brute-force/space-time", "tree", test_brute_force);
  g_test_add_func ("/solver/recurrence", test_recurrence);
  g_test_add_func ("/solver/nodes-out-of-play", test_nodes_out_of_play);
  g_test_add_func ("/solver/terms", test_terms);
  g_test_add_func ("/solver/identical-cells", test_identical_cells);
  g_test_add_func ("/solver/threads", test_threads);
  return g_test_run ();
}
