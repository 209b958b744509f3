/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/compare/mg-comparison.h"
#include "bench/findings/mg-planted.h"
#include "support/mg-test.h"
#include "util/mg-error.h"

#include <math.h>

static MgAnalysis *
analyse (const char *path, const char *op)
{
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (MgSource) source = mg_source_load (
      (const char *[]){ path, NULL }, &(MgImportOptions){ .no_cache = TRUE }, NULL, &error);
  MgAnalysis *analysis;

  g_assert_no_error (error);
  request->filter.op = g_strdup (op);
  analysis = mg_analysis_new (source, request, NULL, NULL, &error);
  g_assert_no_error (error);
  return analysis;
}

static char *
dup_sample_path (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "..", "data", "samples", name, NULL);
}

/* Also checks that the phases tile both runs, and account for the whole change. */
static MgComparison *
compare (const char *first_path, const char *second_path, const char *op)
{
  g_autoptr (MgAnalysis) first = analyse (first_path, op), second = analyse (second_path, op);
  MgComparison *comparison = mg_comparison_new (first, second, NULL, NULL);
  MgTime reached[2] = { first->trace->start, second->trace->start };
  double change = 0;

  for (const MgPhaseChange *phase = comparison->phases;
       phase < comparison->phases + comparison->n_phases; phase++)
    {
      for (guint run = 0; run < 2; run++)
        {
          g_assert_cmpint (phase->start[run], ==, reached[run]);
          g_assert_cmpint (phase->end[run], >=, phase->start[run]);
          reached[run] = phase->end[run];
        }
      change += phase->change;
    }
  g_assert_cmpint (reached[0], ==, first->trace->end);
  g_assert_cmpint (reached[1], ==, second->trace->end);
  g_assert_cmpfloat_with_epsilon (change, comparison->durations[1] - comparison->durations[0],
                                  1e-9);
  return comparison;
}

static void
check_main_phase (const MgComparison *comparison, guint run, double start, double end)
{
  const MgClock *clock = &comparison->runs[run]->trace->clock;
  double slack = 0.03 * comparison->durations[run];
  const MgPhaseChange *phase;

  g_assert_cmpuint (comparison->main_phase, <, comparison->n_phases);
  phase = &comparison->phases[comparison->main_phase];
  g_assert_cmpfloat_with_epsilon (mg_clock_to_units (clock, phase->start[run]), start, slack);
  g_assert_cmpfloat_with_epsilon (mg_clock_to_units (clock, phase->end[run]), end, slack);
  g_assert_cmpfloat_with_epsilon (phase->change,
                                  comparison->durations[1] - comparison->durations[0], slack);
}

static guint
count_outliers (const MgComparison *comparison)
{
  guint n = 0;

  for (guint i = 0; i < comparison->n_producers; i++)
    n += comparison->producers[i].stands_out;
  return n;
}

static void
test_slowed_hosts (void)
{
  g_autofree char *control = mg_test_dup_corpus_path ("traces/simgrid/allreduce64-control.trace");
  g_autofree char *slowed = mg_test_dup_corpus_path ("traces/simgrid/allreduce64-slowed.trace");

  for (guint run = 0; control != NULL && slowed != NULL && run < 2; run++)
    {
      g_autoptr (MgComparison) comparison =
          run == 1 ? compare (control, slowed, NULL) : compare (slowed, control, NULL);
      g_autofree char *text = g_strjoinv (" ", comparison->summary);
      const MgClock *clocks[] = { &comparison->runs[0]->trace->clock,
                                  &comparison->runs[1]->trace->clock };
      MgTime mapped =
          mg_comparison_map_time (comparison, run, mg_clock_from_units (clocks[run], 8));

      check_main_phase (comparison, run, 4, 6);
      g_assert_cmpfloat_with_epsilon (comparison->percent, run == 1 ? 15.36 : -13.32, 0.01);
      g_assert_cmpstr (comparison->values[0].name, ==, "PMPI_Allreduce");
      g_assert_cmpuint (comparison->phases[comparison->main_phase].value, ==, 0);
      g_assert_cmpuint (count_outliers (comparison), ==, 8);
      g_assert_nonnull (
          strstr (text, "rank-36 to rank-43 (on c1, c2) stand out: on each, computing"));
      g_assert_cmpfloat_with_epsilon (mg_clock_to_units (clocks[1 - run], mapped), 6.5, 0.15);
    }
}

static void
test_planted (void)
{
  g_autofree char *clean_path = mg_test_dup_scratch_path ("clean.paje");
  g_autofree char *slow_path = mg_test_dup_scratch_path ("slow.paje");

  for (guint seed = 1; seed <= 8; seed++)
    {
      /* Inside the second of three phases, or in a run of one. */
      g_auto (MgPlanted) slow = {
        .seed = seed,
        .pattern = seed % 2 * 2,
        .n_ranks = 32,
        .ranks_a_host = 1,
        .n_steps = 300,
        .noise = 0.03,
        .n_faulty = 3,
        .scattered = TRUE,
        .factor = 3,
        .from = 0.38 + seed * 0.01,
        .to = 0.52 + seed * 0.01,
      };
      g_auto (MgPlanted) clean = slow;
      g_autoptr (MgComparison) comparison = NULL;

      clean.n_faulty = 0;
      g_assert_true (mg_planted_generate (&clean, clean_path, NULL));
      g_assert_true (mg_planted_generate (&slow, slow_path, NULL));
      comparison = compare (clean_path, slow_path, NULL);

      check_main_phase (comparison, 1, slow.fault_start, slow.fault_end);
      g_assert_cmpstr (comparison->values[0].name, ==, "Allreduce");
      g_assert_cmpuint (count_outliers (comparison), ==, 3);
      for (guint i = 0; i < 3; i++)
        {
          guint rank = comparison->producers[i].container[1] - 1;
          const guint *faulty = &g_array_index (slow.faulty, guint, 0);

          g_assert_true (rank == faulty[0] || rank == faulty[1] || rank == faulty[2]);
        }
    }
}

static void
test_itself (void)
{
  g_autofree char *path = dup_sample_path ("late-sender.paje");

  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    {
      g_autoptr (MgComparison) comparison = compare (path, path, (*op)->name);

      g_assert_cmpfloat (comparison->percent, ==, 0);
      g_assert_cmpuint (comparison->main_phase, ==, MG_NONE);
      g_assert_cmpuint (g_strv_length (comparison->summary), ==, 2);
      g_assert_cmpstr (comparison->summary[1], ==, "They show no difference.");
      for (guint i = 0; i < comparison->n_values; i++)
        g_assert_cmpfloat (comparison->values[i].amount[0], ==, comparison->values[i].amount[1]);
      for (guint i = 0; i < comparison->n_producers; i++)
        g_assert_cmpfloat (comparison->producers[i].departure, ==, 0);
      for (guint i = 0; i < comparison->n_phases; i++)
        g_assert_true (comparison->phases[i].change == 0 && comparison->phases[i].value == MG_NONE);
    }
}

static void
test_unmatched (void)
{
  g_autofree char *eight = dup_sample_path ("late-sender.paje"),
                  *sixteen = dup_sample_path ("imbalance.paje");
  g_autofree char *by_host = dup_sample_path ("slow-host.paje");
  g_autoptr (MgComparison) some = compare (eight, sixteen, NULL),
                           none = compare (by_host, eight, NULL);

  g_assert_cmpuint (some->n_producers, ==, 8);
  g_assert_null (some->unmatched_producers[0][0]);
  g_assert_cmpuint (g_strv_length (some->unmatched_producers[1]), ==, 8);
  g_assert_cmpstr (some->unmatched_producers[1][0], ==, "rank-8");
  g_assert_true (g_strv_contains ((const char *const *) some->unmatched_values[0], "PMPI_Recv"));
  g_assert_false (g_strv_contains ((const char *const *) some->unmatched_values[0], "computing"));

  g_assert_cmpuint (none->n_producers, ==, 0);
  g_assert_cmpuint (g_strv_length (none->unmatched_producers[0]), ==, 24);
}

static void
test_operators_differ (void)
{
  g_autofree char *path = dup_sample_path ("first-steps.paje");
  g_autoptr (MgAnalysis) states = analyse (path, NULL), counts = analyse (path, "event-count");
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_comparison_new (states, counts, NULL, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/comparison/slowed-hosts", test_slowed_hosts);
  g_test_add_func ("/comparison/planted", test_planted);
  g_test_add_func ("/comparison/itself", test_itself);
  g_test_add_func ("/comparison/unmatched", test_unmatched);
  g_test_add_func ("/comparison/operators-differ", test_operators_differ);
  return g_test_run ();
}
