/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-naming.h"
#include "analysis/findings/mg-quantile.h"
#include "bench/findings/mg-planted.h"
#include "support/mg-test.h"
#include "util/mg-parallel.h"

#include <math.h>

typedef struct
{
  MgModel *model;
  GPtrArray *findings;
} Result;

static void
result_clear (Result *self)
{
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_clear_pointer (&self->model, mg_model_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Result, result_clear)

static Result
find (const char *path, guint n_slices)
{
  g_autoptr (GError) error = NULL;
  MgModel *model = mg_load_model (path, n_slices, &error);

  g_assert_no_error (error);
  return (Result){ model, mg_findings_find (model, "s", NULL, NULL) };
}

static Result
find_in_sample (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "data", "samples", name, NULL);

  return find (path, MG_DEFAULT_SLICES);
}

static Result
find_planted (MgPlanted *run)
{
  g_autofree char *path = mg_test_dup_scratch_path ("planted.paje");

  g_assert_true (mg_planted_generate (run, path, NULL));
  return find (path, MG_DEFAULT_SLICES);
}

static guint
count_kind (const Result *result, MgFindingKind kind)
{
  guint n = 0;

  for (guint i = 0; i < result->findings->len; i++)
    n += ((const MgFinding *) result->findings->pdata[i])->kind == kind;
  return n;
}

/* Checks the first finding, with times right to two slices, and returns it. */
static const MgFinding *
check_first (const Result *result, MgFindingKind kind, const char *who, double start, double end)
{
  const MgTrace *trace = result->model->selection->trace;
  double slack = 2 * mg_model_get_slice_duration (result->model);
  g_autofree char *names = NULL;
  const MgFinding *first;

  g_assert_cmpuint (result->findings->len, >, 0);
  first = result->findings->pdata[0];
  names = mg_naming_describe (trace, first->containers, first->n_containers);
  g_assert_cmpint (first->kind, ==, kind);
  g_assert_cmpstr (names, ==, who);
  g_assert_cmpfloat_with_epsilon (mg_clock_to_units (&trace->clock, first->start), start, slack);
  g_assert_cmpfloat_with_epsilon (mg_clock_to_units (&trace->clock, first->end), end, slack);
  g_assert_cmpstr (result->model->values[first->value].name, ==, "computing");
  return first;
}

static void
test_slowed_hosts (void)
{
  g_autofree char *path = mg_test_dup_corpus_path ("traces/simgrid/allreduce64-slowed.trace");

  for (guint n_slices = 25; path != NULL && n_slices <= 100; n_slices *= 2)
    {
      g_auto (Result) result = find (path, n_slices);
      const MgFinding *first =
          check_first (&result, MG_FINDING_ANOMALY, "rank-36 to rank-43 (on c1, c2)", 4, 6);

      g_assert_cmpuint (count_kind (&result, MG_FINDING_ANOMALY), ==, 1);
      g_assert_cmpfloat (first->share, >, 0.95);
      /* The slowed run is that much longer than its control. */
      g_assert_cmpfloat_with_epsilon (first->excess, 1.498, 0.2);
      g_assert_nonnull (strstr (first->text, "in PMPI_Allreduce. This cost about 1."));
    }
}

static void
test_controls (void)
{
  static const char *const names[] = {
    "traces/simgrid/allreduce64-control.trace",
    "traces/simgrid/stencil16-sizes.trace",
    "traces/simgrid/stencil16-utilisation.trace",
    "traces/simgrid/stencil64-grouped.trace",
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = mg_test_dup_corpus_path (names[i]);
      g_auto (Result) result = { 0 };

      if (path == NULL)
        return;
      result = find (path, MG_DEFAULT_SLICES);
      g_assert_cmpuint (result.findings->len, >, 0);
      g_assert_cmpuint (count_kind (&result, MG_FINDING_PHASE), ==, result.findings->len);
    }
}

/* The slow host's neighbours on the ring depart from their peers just as far. */
static void
test_neighbours (void)
{
  g_auto (Result) result = find_in_sample ("heat.paje");

  check_first (&result, MG_FINDING_ANOMALY, "rank-20 to rank-23 (on node-5)", 5, 6.8);
  g_assert_cmpuint (count_kind (&result, MG_FINDING_ANOMALY), ==, 1);
  g_assert_cmpuint (count_kind (&result, MG_FINDING_PHASE), ==, 4);
}

static void
test_imbalance (void)
{
  g_auto (Result) result = find_in_sample ("imbalance.paje");
  const MgTrace *trace = result.model->selection->trace;
  const MgFinding *first = check_first (&result, MG_FINDING_IMBALANCE, "rank-5 to rank-7", 0,
                                        mg_clock_to_units (&trace->clock, trace->end));

  g_assert_cmpfloat_with_epsilon (first->share / first->baseline_share, 2, 0.05);
  g_assert_cmpuint (result.findings->len, ==, 1);
}

static void
test_phases (void)
{
  static const double starts[] = { 0, 1.7, 4.6, 5.4 };
  g_auto (Result) result = find_in_sample ("phases.paje");
  guint seen = 0;

  g_assert_cmpuint (result.findings->len, ==, 4);
  for (guint i = 0; i < 4; i++)
    {
      const MgFinding *finding = result.findings->pdata[i];
      double start = mg_clock_to_units (&result.model->selection->trace->clock, finding->start);

      g_assert_cmpint (finding->kind, ==, MG_FINDING_PHASE);
      g_assert_cmpuint (finding->n_containers, ==, 16);
      for (guint j = 0; j < 4; j++)
        seen |= (fabs (start - starts[j]) < 0.15) << j;
    }
  g_assert_cmpuint (seen, ==, 15);
}

static void
test_planted (void)
{
  for (guint seed = 1; seed <= 24; seed++)
    {
      g_auto (MgPlanted) run = {
        .seed = seed,
        .pattern = seed % 4,
        .n_ranks = 8 << seed % 5,
        .ranks_a_host = 1,
        .n_steps = 120,
        .noise = 0.05,
        .skew = 0.01,
        .n_faulty = seed % 3,
        .scattered = TRUE,
        .factor = 2,
        .from = seed % 7 / 8.0,
        .to = seed % 7 / 8.0 + 0.2,
      };
      g_auto (Result) result = find_planted (&run);
      MgVerdict verdict = mg_planted_judge (&run, result.model, result.findings);

      g_assert_cmpuint (count_kind (&result, MG_FINDING_ANOMALY), ==, run.n_faulty > 0);
      g_assert_cmpuint (count_kind (&result, MG_FINDING_IMBALANCE), ==, 0);
      g_assert_true (run.n_faulty == 0 || mg_verdict_is_right (verdict));
    }
}

/* Each phase has computations of its own, so the imbalance shows in a different value in each. */
static void
test_planted_imbalance (void)
{
  for (guint seed = 1; seed <= 12; seed++)
    {
      g_auto (MgPlanted) run = {
        .seed = seed,
        .pattern = seed % 4,
        .n_ranks = 2 << seed % 6,
        .ranks_a_host = 1,
        .n_steps = 120,
        .noise = 0.05,
        .n_faulty = 1,
        .factor = 1.5,
        .to = 1,
      };
      g_auto (Result) result = find_planted (&run);
      const MgFinding *first = result.findings->pdata[0];

      g_assert_cmpuint (count_kind (&result, MG_FINDING_ANOMALY), ==, 0);
      g_assert_cmpuint (count_kind (&result, MG_FINDING_IMBALANCE), ==, 1);
      g_assert_cmpuint (first->n_containers, ==, 1);
      g_assert_cmpuint (first->containers[0], ==, 1 + g_array_index (run.faulty, guint, 0));
    }
}

static GString *
begin_sixteen_ranks (void)
{
  GString *text = g_string_new (
      "%EventDef PajeDefineContainerType 0\n% Type string\n% Name string\n%EndEventDef\n"
      "%EventDef PajeDefineStateType 1\n% Type string\n% Name string\n%EndEventDef\n"
      "%EventDef PajeCreateContainer 2\n% Time date\n% Type string\n% Container string\n"
      "% Name string\n%EndEventDef\n"
      "%EventDef PajeSetState 3\n% Time date\n% Type string\n% Container string\n"
      "% Value string\n%EndEventDef\n"
      "0 0 Rank\n1 Rank State\n");

  for (guint rank = 0; rank < 16; rank++)
    g_string_append_printf (text, "2 0 Rank 0 r%u\n", rank);
  return text;
}

/* Ranks 0 to 2 always have more work, and 9 has much more for a while. */
static char *
write_two_faults (void)
{
  g_autoptr (GString) text = begin_sixteen_ranks ();

  for (guint now = 0, length; now < 3000; now += length)
    {
      length = now >= 1800 && now < 2550 ? 30 : 14;
      for (guint rank = 0; rank < 16; rank++)
        g_string_append_printf (text, "3 %u State r%u computing\n3 %u State r%u waiting\n", now,
                                rank,
                                now + (rank < 3                    ? 13
                                       : rank == 9 && length == 30 ? 29
                                                                   : 10),
                                rank);
    }
  return mg_test_write_file ("two-faults.paje", text->str, -1);
}

static void
test_two_faults (void)
{
  g_autofree char *path = write_two_faults ();
  g_auto (Result) result = find (path, MG_DEFAULT_SLICES);
  const MgFinding *second;

  check_first (&result, MG_FINDING_IMBALANCE, "r0 to r2", 0, 3000);
  g_assert_cmpuint (result.findings->len, >=, 2);
  second = result.findings->pdata[1];
  g_assert_cmpint (second->kind, ==, MG_FINDING_ANOMALY);
  g_assert_nonnull (strstr (second->text, ", r9 spent"));
}

/* Rank 15 is a thread of another kind, and @n_turns of the rest each have one long task. */
static Result
find_in_tasks (guint n_turns)
{
  g_autoptr (GString) text = begin_sixteen_ranks ();
  g_autofree char *path = NULL;

  g_string_append (text, "3 0 State r15 profiling\n");
  for (guint rank = 0; rank < 15; rank++)
    g_string_append_printf (text, "3 0 State r%u waiting\n", rank);
  for (guint rank = 0; rank < n_turns; rank++)
    g_string_append_printf (text, "3 %u State r%u computing\n3 %u State r%u waiting\n",
                            100 + 150 * rank, rank, 200 + 150 * rank, rank);
  g_string_append (text, "3 1000 State r15 profiling\n");
  path = mg_test_write_file ("tasks.paje", text->str, -1);
  return find (path, MG_DEFAULT_SLICES);
}

static void
test_tasks (void)
{
  g_auto (Result) once = find_in_tasks (1), in_turn = find_in_tasks (5);

  g_assert_nonnull (
      strstr (check_first (&once, MG_FINDING_ANOMALY, "r0", 100, 200)->text, "the other 14."));
  g_assert_cmpuint (once.findings->len, ==, 1);
  g_assert_cmpuint (count_kind (&in_turn, MG_FINDING_PHASE), ==, in_turn.findings->len);
}

static void
test_threads (void)
{
  g_auto (Result) alone = { 0 }, many = { 0 };

  mg_parallel_set_n_threads (1);
  alone = find_in_sample ("late-sender.paje");
  mg_parallel_set_n_threads (5);
  many = find_in_sample ("late-sender.paje");
  mg_parallel_set_n_threads (0);

  g_assert_cmpuint (count_kind (&alone, MG_FINDING_ANOMALY), ==, 2);
  g_assert_cmpuint (alone.findings->len, ==, many.findings->len);
  for (guint i = 0; i < alone.findings->len; i++)
    g_assert_cmpstr (((MgFinding *) alone.findings->pdata[i])->text, ==,
                     ((MgFinding *) many.findings->pdata[i])->text);
}

/* Whatever is measured, and however coarsely, a finding is well formed. */
static void
test_any_model (void)
{
  g_auto (Result) loaded = find_in_sample ("late-sender.paje");
  MgTrace *trace = loaded.model->selection->trace;
  guint n_checked = 0;

  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    for (guint n_slices = 1; n_slices < 2000; n_slices = n_slices * n_slices + 1)
      {
        g_autoptr (MgSelection) selection =
            mg_selection_new (trace, &(MgFilter){ (char *) (*op)->name }, NULL);
        g_autoptr (MgModel) model =
            mg_model_new (selection, trace->start, trace->end, n_slices, G_MAXUINT64, NULL, NULL);
        g_autoptr (GPtrArray) findings = mg_findings_find (model, NULL, NULL, NULL);

        for (guint i = 0; i < findings->len; i++, n_checked++)
          {
            const MgFinding *finding = findings->pdata[i];

            g_assert_true (finding->first <= finding->last && finding->last < n_slices);
            g_assert_true (finding->n_containers > 0 && finding->value < model->n_values);
            g_assert_true (isfinite (finding->excess) && finding->share != finding->baseline_share);
            g_assert_true (g_str_has_suffix (finding->text, "."));
          }
      }
  g_assert_cmpuint (n_checked, >, 50);
}

static void
test_cancel (void)
{
  g_auto (Result) loaded = find_in_sample ("slow-host.paje");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (MgProgress) progress = mg_progress_new (cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (mg_findings_find (loaded.model, NULL, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_names (void)
{
  static const guint32 ids[] = { 1, 2, 4, 5, 6, 9, 11, 13, 15 };
  g_auto (Result) loaded = find_in_sample ("phases.paje");
  g_autofree char *few = mg_naming_describe (loaded.model->selection->trace, ids, 7);
  g_autofree char *many = mg_naming_describe (loaded.model->selection->trace, ids, 9);

  g_assert_cmpstr (few, ==, "rank-0, rank-1, rank-3 to rank-5, rank-8, rank-10");
  g_assert_cmpstr (many, ==, "rank-0, rank-1, rank-3 to rank-5, rank-8 and 3 more");
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
test_quantile (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint n = 1; n < 60; n++)
    {
      double numbers[60], sorted[60], share = g_rand_double (rand), place = share * (n - 1);
      guint below = place;

      for (guint i = 0; i < n; i++)
        numbers[i] = sorted[i] = g_rand_int_range (rand, 0, 20);
      qsort (sorted, n, sizeof (double), compare_doubles);
      g_assert_cmpfloat_with_epsilon (
          mg_quantile (numbers, n, share),
          sorted[below] + (place - below) * (sorted[MIN (below + 1, n - 1)] - sorted[below]),
          1e-12);
      g_assert_cmpfloat (mg_lower_median (numbers, n), ==, sorted[(n - 1) / 2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/findings/slowed-hosts", test_slowed_hosts);
  g_test_add_func ("/findings/controls", test_controls);
  g_test_add_func ("/findings/neighbours", test_neighbours);
  g_test_add_func ("/findings/imbalance", test_imbalance);
  g_test_add_func ("/findings/phases", test_phases);
  g_test_add_func ("/findings/planted", test_planted);
  g_test_add_func ("/findings/planted-imbalance", test_planted_imbalance);
  g_test_add_func ("/findings/two-faults", test_two_faults);
  g_test_add_func ("/findings/tasks", test_tasks);
  g_test_add_func ("/findings/threads", test_threads);
  g_test_add_func ("/findings/any-model", test_any_model);
  g_test_add_func ("/findings/cancel", test_cancel);
  g_test_add_func ("/findings/names", test_names);
  g_test_add_func ("/findings/quantile", test_quantile);
  return g_test_run ();
}
