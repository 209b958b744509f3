/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-findings.h"
#include "analysis/mg-analysis.h"
#include "mg-generator.h"
#include "model/mg-random-trace.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"

#define N_ROUNDS 40
#define N_CHANGES 12

/* Two hosts of 3 and 2 ranks work for 10 units, but r3 waits from 4 to 6. */
#define RUN                                                                                        \
  "container 0 h0 0; container 0 h1 0; container 0 r0 h0; container 0 r1 h0; container 0 r2 h0; "  \
  "container 0 r3 h1; container 0 r4 h1; set 0 State r0 work; set 0 State r1 work; "               \
  "set 0 State r2 work; set 0 State r3 work; set 0 State r4 work; set 4 State r3 wait; "           \
  "set 6 State r3 work; event 10 Event r0 end"

static MgSource *
load (const char *script)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (script);

  return mg_source_new_for_trace (trace, "run.paje");
}

static MgAnalysis *
analyze (MgSource *source, const MgRequest *request, const MgAnalysis *previous)
{
  g_autoptr (GError) error = NULL;
  MgAnalysis *analysis = mg_analysis_new (source, request, previous, NULL, &error);

  g_assert_no_error (error);
  return analysis;
}

static void
test_blocks_in_time (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = analyze (source, request, NULL);
  const MgBlock *middle = &analysis->blocks[1];

  g_assert_true (analysis->complete);
  g_assert_cmpuint (analysis->level, ==, analysis->default_level);
  g_assert_cmpuint (analysis->n_blocks, ==, 3);
  g_assert_cmpuint (middle->first, ==, 40);
  g_assert_cmpuint (middle->last, ==, 59);
  g_assert_cmpint (middle->end, ==, 6 * source->trace->clock.ticks_per_unit);
  g_assert_cmpuint (middle->n_amounts, ==, 2);
  g_assert_cmpstr (analysis->model->values[middle->amounts[middle->dominant].value].name, ==,
                   "work");
  mg_assert_close (middle->amounts[middle->dominant].amount, 8);
  mg_assert_close (middle->amounts[middle->dominant].height, 4);
  mg_assert_close (middle->amounts[middle->dominant].share, 0.8);
}

static const MgBlock *
find_block (const MgAnalysis *analysis, const char *name)
{
  for (gsize i = 0; i < analysis->n_blocks; i++)
    if (g_str_equal (analysis->tree->nodes[analysis->blocks[i].node].name, name))
      return &analysis->blocks[i];
  g_assert_not_reached ();
}

static void
test_deviation (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;

  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->start = g_strdup ("4");
  request->end = g_strdup ("6");
  request->p = 0;
  analysis = analyze (source, request, NULL);

  g_assert_cmpuint (analysis->n_blocks, ==, 3);
  mg_assert_close (find_block (analysis, "r3")->deviation, 0.8);
  mg_assert_close (find_block (analysis, "h0")->deviation, 0.2);
  g_assert_cmpstr (analysis->model->values[find_block (analysis, "r3")->excess_value].name, ==,
                   "wait");
}

static void
check_findings_are_shared (const MgAnalysis *analysis)
{
  g_autoptr (MgRequest) request = mg_request_copy (analysis->request);
  g_autoptr (GPtrArray) first = mg_analysis_dup_findings (analysis, NULL, NULL);
  g_autoptr (MgAnalysis) coarser = NULL;
  g_autoptr (MgAnalysis) reworded = NULL;
  g_autoptr (GPtrArray) kept = NULL;
  g_autoptr (GPtrArray) in_microseconds = NULL;

  request->p = 0.5;
  coarser = analyze (analysis->source, request, analysis);
  kept = mg_analysis_dup_findings (coarser, NULL, NULL);
  g_assert_true (kept == first);

  request->time_unit = g_strdup ("us");
  reworded = analyze (analysis->source, request, coarser);
  in_microseconds = mg_analysis_dup_findings (reworded, NULL, NULL);
  g_assert_cmpstr (((MgFinding *) in_microseconds->pdata[0])->text, !=,
                   ((MgFinding *) first->pdata[0])->text);
}

static void
test_default_shows_culprits (void)
{
  g_autofree char *path = mg_test_dup_scratch_path ("few-culprits.paje");
  MgGeneratorParams params = mg_generator_params_default ();
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgSource) source = NULL;
  g_autoptr (MgAnalysis) analysis = NULL;
  guint n_cells = 0;

  params.n_ranks = 256;
  params.n_states = 200000;
  params.fault_n_ranks = 2;
  params.fault_first_rank = 100;
  params.fault_from = 0.4;
  params.fault_to = 0.55;
  params.fault_factor = 1.6;
  g_assert_true (mg_generator_write_path (&params, path, NULL, NULL));
  source = mg_source_load ((const char *[]){ path, NULL }, &request->import, NULL, NULL);
  request->dimension = MG_DIMENSION_SPACE_TIME;
  analysis = analyze (source, request, NULL);

  for (const MgBlock *block = analysis->blocks; block < analysis->blocks + analysis->n_blocks;
       block++)
    if (block->deviation > 0.15)
      {
        g_assert_cmpuint (block->first_row, >=, 100);
        g_assert_cmpuint (block->first_row + block->n_rows, <=, 102);
        n_cells += block->n_rows * (block->last - block->first + 1);
      }
  g_assert_cmpuint (n_cells, >=, 20);
  check_findings_are_shared (analysis);
}

/* Hosts of different sizes that do the same still merge. */
static void
test_folded_tree (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;

  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->depth = 1;
  request->end = g_strdup ("4");
  request->p = 1e-6;
  analysis = analyze (source, request, NULL);

  g_assert_cmpuint (analysis->tree->n_nodes, ==, 3);
  g_assert_cmpuint (analysis->n_blocks, ==, 1);
  mg_assert_close (analysis->blocks->amounts->amount, 20);
}

static void
test_small_unit_counts (void)
{
  g_autoptr (MgSource) source = load (
      "variable big; variable small; container 0 a 0; amount 0 big a 1e12; amount 0 small a 0; "
      "amount 3 big a 1.01e12; amount 7 small a 1e-6; amount 10 small a 0");
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;

  request->n_parts = 2;
  analysis = analyze (source, request, NULL);
  g_assert_cmpuint (analysis->blocks[1].first, ==, 70);
}

static void
test_reuse (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) first = analyze (source, request, NULL);
  g_autoptr (MgAnalysis) viewed = NULL;
  g_autoptr (MgAnalysis) coarse = NULL;
  g_autoptr (MgAnalysis) entropy = NULL;
  g_autoptr (MgAnalysis) zoomed = NULL;

  request->view = g_strdup ("parts");
  viewed = analyze (source, request, first);
  g_assert_true (viewed->blocks == first->blocks);

  mg_request_set_level (request, &g_array_index (first->levels, MgLevel, first->levels->len - 1));
  coarse = analyze (source, request, viewed);
  g_assert_true (coarse->solver == first->solver);
  g_assert_cmpuint (coarse->n_blocks, ==, 1);

  request->gain = MG_GAIN_ENTROPY;
  entropy = analyze (source, request, coarse);
  g_assert_true (entropy->problem == first->problem && entropy->solver != first->solver);

  mg_request_set_bounds (request, source->trace, 1, source->trace->end / 2);
  zoomed = analyze (source, request, entropy);
  g_assert_true (zoomed->selection == first->selection && zoomed->tree == first->tree);
  g_assert_cmpint (zoomed->model->slicing->start, ==, 1);
}

static void
replace (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

static void
change_request (MgRequest *request, const MgTrace *trace, GRand *rand)
{
  static const char *const groups[] = { MG_GROUP_TRACE, MG_GROUP_AUTO, MG_GROUP_SIMILARITY };
  guint32 pick = g_rand_int (rand);

  switch (g_rand_int_range (rand, 0, 9))
    {
    case 0:
      replace (&request->filter.op, mg_operator_get_all ()[pick % 8]->name);
      break;
    case 1:
      mg_request_set_bounds (request, trace, pick % 20, trace->end - pick % 7);
      break;
    case 2:
      request->n_slices = 1 + pick % 12;
      break;
    case 3:
      request->dimension = !request->dimension;
      break;
    case 4:
      request->gain = !request->gain;
      break;
    case 5:
      replace (&request->group, groups[pick % 3]);
      break;
    case 6:
      request->depth = pick % 3;
      break;
    case 7:
      request->p = pick % 2 == 0 ? MG_NO_P : pick % 100 / 300.0;
      break;
    default:
      request->n_parts = pick % 9;
    }
}

/* Every value's amounts add up to its total, so the blocks tile the model. */
static void
check_totals (const MgAnalysis *analysis)
{
  const MgModel *model = analysis->model;
  g_autofree double *sums = g_new0 (double, model->n_values + 1);

  for (const MgBlock *block = analysis->blocks; block < analysis->blocks + analysis->n_blocks;
       block++)
    for (guint32 i = 0; i < block->n_amounts; i++)
      sums[block->amounts[i].value] += block->amounts[i].amount;
  for (gsize i = 0; i < model->n_series; i++)
    for (guint s = 0; s < model->n_slices; s++)
      sums[model->series[i].value] -=
          mg_model_get_cells (model, i)[s] * (model->series[i].negative ? -1 : 1);
  for (guint32 v = 0; v < model->n_values; v++)
    g_assert_cmpfloat_with_epsilon (sums[v], 0, 1e-9);
}

static void
check_same (const MgAnalysis *a, const MgAnalysis *b)
{
  g_assert_cmpuint (a->n_blocks, ==, b->n_blocks);
  mg_assert_close (a->partition->loss, b->partition->loss);
  g_assert_cmpmem (a->tree->rows, a->tree->n_rows * sizeof (guint32), b->tree->rows,
                   b->tree->n_rows * sizeof (guint32));
  g_assert_cmpuint (a->tree->n_nodes, ==, b->tree->n_nodes);
}

static void
test_reuse_changes_nothing (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
      g_autoptr (MgSource) source = mg_source_new_for_trace (trace, "random");
      g_autoptr (MgRequest) request = mg_request_new ();
      g_autoptr (MgAnalysis) previous = NULL;

      request->n_slices = 10;
      for (guint change = 0; change < N_CHANGES; change++)
        {
          g_autoptr (MgAnalysis) earlier = g_steal_pointer (&previous);
          g_autoptr (MgAnalysis) fresh = NULL;

          change_request (request, trace, rand);
          fresh = analyze (source, request, NULL);
          previous = analyze (source, request, earlier);
          check_totals (fresh);
          check_same (previous, fresh);
        }
    }
}

static void
test_refine (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) first = NULL;
  g_autoptr (MgAnalysis) refined = NULL;

  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->p = 0;
  first = analyze (source, request, NULL);
  refined = mg_analysis_refine (first, MG_LEVELS_ALL, NULL, NULL);

  g_assert_true (refined->complete && refined->partition == first->partition);
  g_assert_cmpuint (g_array_index (refined->levels, MgLevel, refined->level).n_parts, ==,
                    first->n_blocks);
}

static void
test_budget (void)
{
  g_autoptr (GString) script = g_string_new ("event 1 Event 0 end");
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autoptr (MgSource) source = NULL;
  g_autoptr (GError) error = NULL;

  for (guint r = 0; r < 1024; r++)
    g_string_append_printf (script, "; container 0 r%u 0; set 0.%04u State r%u work", r, r * 7, r);
  source = load (script->str);
  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->memory_mib = 4;

  g_assert_null (mg_analysis_new (source, request, NULL, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_MEMORY, "fold the tree to depth");
  request->depth = mg_analysis_suggest_depth (source, request, NULL, NULL);
  analysis = analyze (source, request, NULL);
  g_assert_cmpuint (analysis->tree->max_depth, ==, request->depth);

  request->depth++;
  g_assert_null (mg_analysis_new (source, request, analysis, NULL, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_MEMORY);
}

static void
check_bounds (MgSource *source, const char *start, const char *end, MgError code, const char *part)
{
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (GError) error = NULL;

  request->start = g_strdup (start);
  request->end = g_strdup (end);
  g_assert_null (mg_analysis_new (source, request, NULL, NULL, &error));
  mg_assert_error_has (error, (int) code, part);
}

static void
test_refusals (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgSource) instant = load ("container 0 a 0; set 3 State a work");

  check_bounds (source, "5", "5", MG_ERROR_USAGE, "before the end");
  check_bounds (source, "soon", NULL, MG_ERROR_USAGE, "not a time");
  check_bounds (source, "10", NULL, MG_ERROR_EMPTY, "from 0 to 10");
  check_bounds (source, "1e8", "1e9", MG_ERROR_EMPTY, "from 0 to 10");
  check_bounds (instant, NULL, NULL, MG_ERROR_EMPTY, "nothing to slice");
}

static void
test_all_idle (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();

  request->filter.idle = g_strdupv (MG_TEST_NAMES ("work", "wait"));
  for (; request->dimension <= MG_DIMENSION_SPACE_TIME; request->dimension++)
    {
      g_autoptr (MgAnalysis) analysis = analyze (source, request, NULL);

      g_assert_cmpuint (analysis->n_blocks, ==, 1);
      g_assert_cmpuint (analysis->blocks->dominant, ==, MG_NONE);
    }
}

static void
test_cancel (void)
{
  g_autoptr (MgSource) source = load (RUN);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (MgProgress) progress = mg_progress_new (cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (mg_analysis_new (source, request, NULL, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/analysis/blocks-in-time", test_blocks_in_time);
  g_test_add_func ("/analysis/deviation", test_deviation);
  g_test_add_func ("/analysis/default-shows-culprits", test_default_shows_culprits);
  g_test_add_func ("/analysis/folded-tree", test_folded_tree);
  g_test_add_func ("/analysis/small-unit-counts", test_small_unit_counts);
  g_test_add_func ("/analysis/reuse", test_reuse);
  g_test_add_func ("/analysis/reuse-changes-nothing", test_reuse_changes_nothing);
  g_test_add_func ("/analysis/refine", test_refine);
  g_test_add_func ("/analysis/budget", test_budget);
  g_test_add_func ("/analysis/refusals", test_refusals);
  g_test_add_func ("/analysis/all-idle", test_all_idle);
  g_test_add_func ("/analysis/cancel", test_cancel);
  return g_test_run ();
}
