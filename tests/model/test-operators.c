/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-random-trace.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"
#include "util/mg-parallel.h"

#define N_ROUNDS 150

#define NESTED                                                                                     \
  "container 0 a 0; container 0 b 0; set 0 State a main; push 1 State a wait; "                    \
  "pop 3 State a; set 0 State b wait; set 1 State b main; set 3 State b wait; destroy 4 a; "       \
  "event 4 Event b stop"

static void
check_model (const char *script, const MgFilter *filter, guint n_slices, const char *expected)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (script);
  g_autoptr (MgModel) model = mg_test_model_new (trace, filter, n_slices);
  g_autofree char *cells = mg_test_model_describe (model);

  g_assert_cmpstr (cells, ==, expected);
}

static void
test_by_hand (void)
{
  GStrv wait = MG_TEST_NAMES ("wait");

  check_model (NESTED, NULL, 2, "a main 1 1; a wait 1 1; b main 1 1; b wait 1 1");
  check_model (NESTED, &(MgFilter){ .idle = wait }, 4, "a main 1 0 0 1; b main 0 1 1 0");
  check_model (NESTED, &(MgFilter){ "state-sum" }, 2, "a busy 2 2; b busy 2 2");
  check_model (NESTED, &(MgFilter){ "state-sum", .idle = wait }, 4,
               "a busy 1 0 0 1; b busy 0 1 1 0");
  check_model (NESTED, &(MgFilter){ "state-sum-type" }, 2, "a main 2 2; b main 1 1; b wait 1 1");
  check_model (NESTED, &(MgFilter){ "state-inclusive" }, 1,
               "a main 4; a wait 2; b main 2; b wait 2");
  check_model (NESTED, &(MgFilter){ "state-mean" }, 1, "a main 4; a wait 2; b main 2; b wait 1");
  check_model (NESTED, &(MgFilter){ "event-count" }, 2,
               "a main 1 0; a wait 1 0; b stop 0 1; b main 1 0; b wait 1 1");
}

static void
test_normalized (void)
{
  check_model ("container 0 a 0; container 0 b 0; container 0 c 0; set 0 State c idle; "
               "set 0 State a idle; set 4 State a work; set 0 State b idle; set 5 State b work; "
               "set 7 State b idle; event 12 Event a end",
               &(MgFilter){ "state-sum-normalized", .idle = MG_TEST_NAMES ("idle") }, 2,
               "a busy 0.25 0.75; b busy 0.5 0.5");
}

static void
test_signed_variable (void)
{
  check_model ("variable heat; container 0 a 0; amount 0 heat a 4; amount 1 heat a -2; "
               "amount 3 heat a 6; amount 4 heat a 0",
               NULL, 2, "a heat 2 3; a heat -1 -1");
}

static void
test_namesakes (void)
{
  check_model ("namesake other State; container 0 a 0; container 0 b 0; set 0 State a work; "
               "set 0 other b work; set 2 State a rest",
               NULL, 1, "a work 2; b work 2");
}

#define PLATFORM                                                                                   \
  "variable speed; variable core_count; variable speed_used; variable bandwidth; "                 \
  "variable bandwidth_used; variable latency; variable pio; variable bio; container 0 host 0; "    \
  "container 0 wire 0; amount 0 speed host 400; amount 0 core_count host 4; "                      \
  "amount 0 bandwidth wire 8; amount 0 latency wire 1; amount 0 speed_used host 200; "             \
  "amount 0 pio host 50; amount 1 speed_used host 400; amount 1 bandwidth_used wire 2; "           \
  "amount 1 speed host 600; amount 2 speed_used host 0"

static void
test_use_against_capacity (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (PLATFORM);
  g_autoptr (MgModel) model = mg_test_model_new (trace, NULL, 2);
  g_autofree char *cells = mg_test_model_describe (model);

  g_assert_cmpstr (cells, ==, "host speed_used 200 400; wire bandwidth_used 0 2");
  g_assert_cmpuint (model->n_axes, ==, 2);
  g_assert_cmpstr (model->axes[0].unit, ==, "flop/s");
  g_assert_cmpfloat (model->axes[0].capacity[0], ==, 400);
  g_assert_cmpfloat (model->axes[0].capacity[1], ==, 600);
  g_assert_cmpstr (model->axes[1].unit, ==, "B/s");
  g_assert_cmpfloat (model->axes[1].capacity[1], ==, 8);
}

static void
test_units_apart (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (PLATFORM);
  g_autoptr (MgModel) model = mg_test_model_new (
      trace, &(MgFilter){ .types = MG_TEST_NAMES ("latency", "pio", "core_count") }, 2);

  g_assert_cmpuint (model->n_values, ==, 3);
  g_assert_cmpuint (model->n_axes, ==, 3);
  g_assert_cmpstr (model->values[0].name, ==, "pio");
  g_assert_cmpfloat (model->axes[0].capacity[0], ==, 400);
  g_assert_cmpstr (model->axes[2].label, ==, "latency");
  g_assert_null (model->axes[2].capacity);
}

static void
test_budget (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (NESTED);
  g_autoptr (MgSelection) selection = mg_selection_new (trace, &(MgFilter){ 0 }, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_model_new (selection, 0, trace->end, MG_MAX_SLICES, 1 << 20, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_MEMORY, "fewer slices");
}

typedef struct
{
  const MgModel *model;
  const GArray *records;
  guint32 container;
  guint32 value; /* MG_NONE for all */
} Series;

static double
overlap (MgTime start, MgTime end, double from, double to)
{
  return MAX (0, MIN (end, to) - MAX (start, from));
}

/* What one record adds to a cell, in ticks where that is time. */
static double
measure_record (const MgPlainRecord *r, const char *op, double from, double to, gboolean is_last)
{
  double time = overlap (r->start, r->end, from, to);

  if (g_str_equal (op, "event-count"))
    return r->kind != MG_KIND_VARIABLE && r->start >= from &&
           (r->start < to || (is_last && r->start == to));
  if (g_str_equal (op, "variable"))
    return r->kind == MG_KIND_VARIABLE ? r->amount * time / (to - from) : 0;
  if (r->kind != MG_KIND_STATE)
    return 0;
  if (g_str_equal (op, "state-sum-type"))
    return r->depth == 0 ? time : 0;
  if (g_str_equal (op, "state-inclusive") || g_str_equal (op, "state-mean"))
    return time;
  return time - overlap (r->inner_start[0], r->inner_end[0], from, to) -
         overlap (r->inner_start[1], r->inner_end[1], from, to);
}

static double
measure_naively (const Series *series, guint slice, guint n_slices)
{
  const MgSelection *selection = series->model->selection;
  const MgSlicing *slicing = series->model->slicing;
  double span = slicing->end - slicing->start;
  double from = slicing->start + span * slice / n_slices;
  double to = slicing->start + span * (slice + 1) / n_slices;
  double sum = 0;
  double n_states = 0;

  for (guint i = 0; i < series->records->len; i++)
    {
      const MgPlainRecord *r = &g_array_index (series->records, MgPlainRecord, i);
      double amount;

      if (r->container != series->container ||
          (series->value != MG_NONE && r->value != series->value) ||
          (selection->op->uses_idle && selection->idle[r->value]))
        continue;
      amount = measure_record (r, selection->op->name, from, to, slice + 1 == n_slices);
      sum += amount;
      n_states +=
          amount > 0 || measure_record (r, "event-count", from, to, slice + 1 == n_slices) > 0;
    }

  if (selection->op->quantity == MG_QUANTITY_MEAN_TIME)
    sum /= MAX (n_states, 1);
  return selection->op->kinds == 1U << MG_KIND_STATE ? sum / selection->trace->clock.ticks_per_unit
                                                     : sum;
}

static double
get_cell (const Series *series, guint slice)
{
  const MgModel *model = series->model;
  double cell = 0;

  for (gsize i = 0; i < model->n_series; i++)
    if (model->selection->producers[model->series[i].producer] == series->container &&
        model->values[model->series[i].value].id == series->value)
      {
        g_assert_cmpfloat (mg_model_get_cells (model, i)[slice], >=, 0);
        cell += mg_model_get_cells (model, i)[slice] * (model->series[i].negative ? -1 : 1);
      }
  return cell;
}

static void
check_series (const Series *series)
{
  const MgModel *model = series->model;
  MgQuantity quantity = model->selection->op->quantity;
  double total = measure_naively (series, 0, 1);
  double sum = 0;

  for (guint s = 0; s < model->n_slices; s++)
    {
      double expected = measure_naively (series, s, model->n_slices);

      if (quantity == MG_QUANTITY_FRACTION && total > 0)
        expected /= total;
      g_assert_cmpfloat_with_epsilon (get_cell (series, s), expected, 1e-9);
      sum += get_cell (series, s);
    }
  if (quantity == MG_QUANTITY_TIME || quantity == MG_QUANTITY_COUNT)
    g_assert_cmpfloat (sum, ==, total);
}

static MgModel *
measure_with_threads (MgSelection *selection, const MgSlicing *slicing, guint n_threads)
{
  mg_parallel_set_n_threads (n_threads);
  return mg_model_new (selection, slicing->start, slicing->end, slicing->n_slices, G_MAXUINT64,
                       NULL, NULL);
}

static void
check_operator (MgSelection *selection, const MgSlicing *slicing, const GArray *records)
{
  g_autoptr (MgModel) model = measure_with_threads (selection, slicing, 1);
  g_autoptr (MgModel) threaded = measure_with_threads (selection, slicing, 5);
  guint32 n_values = selection->op->by_value ? selection->trace->n_values : 1;

  g_assert_cmpmem (model->cells, model->n_series * model->n_slices * sizeof (double),
                   threaded->cells, threaded->n_series * model->n_slices * sizeof (double));
  for (guint32 c = 1; c < selection->trace->n_containers; c++)
    for (guint32 v = 0; v < n_values; v++)
      check_series (&(Series){ model, records, c, selection->op->by_value ? v : MG_NONE });
}

static void
test_against_naive (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
      MgTime start = round % 2 == 0 ? 0 : g_rand_int_range (rand, -5, trace->end);
      MgTime end = round % 2 == 0 ? trace->end : g_rand_int_range (rand, start + 1, trace->end + 5);
      g_autoptr (MgSlicing) slicing = mg_slicing_new (start, end, g_rand_int_range (rand, 1, 13));
      MgFilter filter = { .idle = round % 3 == 0 ? MG_TEST_NAMES ("v1") : NULL };

      for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
        {
          g_autoptr (MgSelection) selection = NULL;

          filter.op = (char *) (*op)->name;
          selection = mg_selection_new (trace, &filter, NULL);
          g_assert_true ((selection == NULL) == (mg_operator_get_obstacle (*op, trace) != NULL));
          if (selection != NULL)
            check_operator (selection, slicing, records);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/operators/by-hand", test_by_hand);
  g_test_add_func ("/operators/normalized", test_normalized);
  g_test_add_func ("/operators/signed-variable", test_signed_variable);
  g_test_add_func ("/operators/namesakes", test_namesakes);
  g_test_add_func ("/operators/use-against-capacity", test_use_against_capacity);
  g_test_add_func ("/operators/units-apart", test_units_apart);
  g_test_add_func ("/operators/budget", test_budget);
  g_test_add_func ("/operators/against-naive", test_against_naive);
  return g_test_run ();
}
