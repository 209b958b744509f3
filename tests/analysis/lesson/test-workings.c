/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "analysis/lesson/mg-workings.h"
#include "support/mg-test.h"

#define CLOSE(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-7 * (1 + fabs ((double) (b))))

static MgSource *
load (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("MARGAY_SAMPLES"), name, NULL);

  return mg_source_load ((const char *[]){ path, NULL }, &(MgImportOptions){ 0 }, NULL, NULL);
}

/* The Kullback-Leibler divergence of a value's cells from their mean, from the definition. */
static double
lose_naively (const MgAnalysis *analysis, guint first_row, guint n_rows, const MgPart *part,
              guint32 value)
{
  double mean = 0, loss = 0;

  for (guint pass = 0; pass < 2; pass++)
    for (guint row = first_row; row < first_row + n_rows; row++)
      {
        const double *cells = mg_analysis_find_cells (analysis, row, value, FALSE);

        for (guint slice = part->first; cells != NULL && slice <= part->last; slice++)
          if (pass == 0)
            mean += cells[slice] / n_rows / (part->last - part->first + 1);
          else if (cells[slice] > 0)
            loss += cells[slice] * log2 (cells[slice] / mean);
      }
  return loss;
}

static double
lose_part (const MgAnalysis *analysis, const MgPart *part, double *most)
{
  const MgProducerNode *node = &analysis->tree->nodes[part->node];
  guint step = analysis->request->dimension == MG_DIMENSION_TIME ? 1 : node->n_rows;
  double total = 0;

  *most = 0;
  for (guint row = node->first_row; row < node->first_row + node->n_rows; row += step)
    for (guint32 value = 0; value < analysis->model->n_values; value++)
      {
        double loss = lose_naively (analysis, row, step, part, value);

        total += loss;
        *most = MAX (*most, loss);
      }
  return total;
}

static void
check_merger (const MgAnalysis *analysis, const MgMerger *merger)
{
  const MgPart *merged = &merger->merged;
  const MgProducerNode *node = &analysis->tree->nodes[merged->node];
  guint n_cells = 0, n_parts = 0;
  double most, loss = lose_part (analysis, merged, &most);

  for (const MgBlock *block = analysis->blocks; block < analysis->blocks + analysis->n_blocks;
       block++)
    if (block->first >= merged->first && block->last <= merged->last &&
        block->node >= merged->node && block->node < node->subtree_end)
      {
        n_cells += block->n_rows * (block->last - block->first + 1);
        n_parts++;
        loss -= block->loss;
      }

  /* Whole parts tile it, and the solver was right not to merge them. */
  g_assert_cmpuint (n_cells, ==, node->n_rows * (merged->last - merged->first + 1));
  g_assert_cmpuint (n_parts, ==, merger->n_parts);
  g_assert_cmpuint (n_parts, >, 1);
  CLOSE (merger->loss, loss);
  g_assert_cmpfloat (merger->score, <, 1e-9);
  g_assert_cmpfloat (merger->break_even, >, analysis->partition->p - 1e-9);
  CLOSE (mg_problem_score_part (analysis->problem, analysis->partition->measure, merger->break_even,
                                &(MgPart){ .gain = merger->gain, .loss = merger->loss }),
         0);
}

static void
check_block (MgAnalysis *analysis, gsize index)
{
  g_autoptr (MgWorkings) workings = mg_workings_new (analysis, index);
  const MgWorkedSeries *worst = workings->series;
  const MgBlock *block = workings->block;
  double most, sum = 0;

  g_assert_cmpuint (mg_analysis_find_block (analysis, block->first_row, block->last), ==, index);
  CLOSE (block->loss, lose_part (analysis, &analysis->partition->parts[index], &most));
  CLOSE (worst->term.loss, most);
  CLOSE (worst->term.n_cells, workings->n_cells);
  for (guint i = 0; i < worst->n_cells; i++)
    sum += worst->cells[i];
  if (worst->n_cells == workings->n_cells)
    CLOSE (sum, worst->term.sum);

  g_assert_cmpint (workings->n_mergers > 0, ==, analysis->n_blocks > 1);
  for (guint i = 0; i < workings->n_mergers; i++)
    check_merger (analysis, &workings->mergers[i]);
}

static void
test_against_definition (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgSource) source = load ("heat.paje");

  for (guint round = 0; round < 40; round++)
    {
      g_autoptr (MgRequest) request = mg_request_new ();
      g_autoptr (MgAnalysis) analysis = NULL;

      request->dimension = round % 2;
      request->gain = round / 2 % 2;
      request->n_slices = g_rand_int_range (rand, 1, 20);
      request->n_parts = g_rand_int_range (rand, 1, 80);
      analysis = mg_analysis_new (source, request, NULL, NULL, NULL);
      for (gsize i = 0; i < analysis->n_blocks; i++)
        check_block (analysis, i);
    }
}

static void
test_folded (void)
{
  g_autoptr (MgSource) source = load ("slow-host.paje");
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autoptr (MgWorkings) workings = NULL;

  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->depth = 1;
  request->n_parts = 1;
  analysis = mg_analysis_new (source, request, NULL, NULL, NULL);
  workings = mg_workings_new (analysis, 0);
  g_assert_true (workings->is_rescaled);
  g_assert_cmpuint (workings->series[0].n_cells, ==, 0);
  CLOSE (workings->n_cells, 6 * 100);
  CLOSE (workings->block->gain, workings->n_cells - 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workings/against-definition", test_against_definition);
  g_test_add_func ("/workings/folded", test_folded);
  return g_test_run ();
}
