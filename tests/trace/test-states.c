/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Random states go through the builder and the meter, and are checked tick by tick. */

#include <math.h>

#include "support/mg-test.h"
#include "trace/mg-builder.h"
#include "trace/mg-meter.h"

#define N_VALUES 4
#define MAX_DEPTH 6

typedef struct
{
  MgTime start;
  MgTime end;
  guint32 value;
} State;

typedef struct
{
  MgTime time;
  MgStep step;
  guint32 value;
  double order; /* the same for steps of one instant */
} Step;

typedef struct
{
  MgBuilder *builder;
  MgLaneBuilder *lane;
  GArray *states; /* what the lane should hold; of those that share a tick, the last is innermost */
} Case;

static Case
case_new (void)
{
  Case self = { mg_builder_new ("test"), NULL, g_array_new (FALSE, FALSE, sizeof (State)) };
  guint32 type = mg_builder_add_type (self.builder, MG_KIND_STATE, "type", MG_NO_COLOR);

  for (guint i = 0; i < N_VALUES; i++)
    mg_builder_add_value (self.builder, type, (char[]){ 'a' + i, '\0' }, MG_NO_COLOR);
  self.lane = mg_builder_get_lane (self.builder, MG_ROOT, type);
  return self;
}

/* For each tick from 0, the innermost and the outermost value, or N_VALUES. */
static guint8 *
paint (const GArray *states, MgTime end, gboolean innermost)
{
  guint8 *ticks = memset (g_malloc (end + 1), N_VALUES, end + 1);

  for (const State *state = (State *) states->data; state < (State *) states->data + states->len;
       state++)
    for (MgTime t = state->start; t < state->end; t++)
      if (innermost || ticks[t] == N_VALUES)
        ticks[t] = state->value;
  return ticks;
}

static double
overlap (double start, double end, double from, double to)
{
  return MAX (MIN (end, to) - MAX (start, from), 0);
}

static double
measure_naively (const GArray *states, const guint8 *ticks, MgMeasure measure, guint32 value,
                 double from, double to, gboolean last)
{
  double sum = 0;

  if (measure == MG_MEASURE_INNERMOST || measure == MG_MEASURE_OUTERMOST)
    {
      for (MgTime t = floor (from); t < ceil (to); t++)
        sum += ticks[t] == value ? overlap (t, t + 1, from, to) : 0;
      return sum;
    }

  for (const State *state = (State *) states->data; state < (State *) states->data + states->len;
       state++)
    if (state->value == value && measure == MG_MEASURE_INCLUSIVE)
      sum += overlap (state->start, state->end, from, to);
    else if (state->value == value)
      sum += (state->start >= from && state->start < to + last) ||
             (measure == MG_MEASURE_OVERLAPS && state->start < from && state->end > from);
  return sum;
}

static void
check_slicing (const Case *self, const MgTrace *trace, const MgSlicing *slicing, MgMeasure measure)
{
  g_autoptr (MgMeter) meter = mg_meter_new (trace);
  g_autofree guint8 *ticks =
      paint (self->states, MAX (trace->end, slicing->end), measure == MG_MEASURE_INNERMOST);
  g_autofree double *cells = g_new (double, N_VALUES * slicing->n_slices);
  const MgLane *lane = &trace->lanes[0];
  guint n = slicing->n_slices;
  MgTime span = slicing->end - slicing->start;

  mg_meter_measure (meter, lane, measure, slicing, cells);
  for (guint32 row = 0; row < lane->n_values; row++)
    for (guint i = 0; i < n; i++)
      {
        double naive = measure_naively (self->states, ticks, measure, lane->values[row],
                                        slicing->start + (double) (span * i) / n,
                                        slicing->start + (double) (span * (i + 1)) / n, i == n - 1);

        g_assert_cmpfloat_with_epsilon (cells[row * n + i], naive, 1e-7);
        g_assert_cmpint (cells[row * n + i] == 0, ==, naive == 0);
      }
}

static MgTrace *
case_check (Case *self, GRand *random)
{
  MgTrace *trace = mg_builder_finish (self->builder, NULL, NULL);

  g_assert_nonnull (trace);
  g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, self->states->len);
  for (guint turn = 0; turn < 3 && trace->n_lanes > 0; turn++)
    {
      MgTime start = turn == 0 ? 0 : g_rand_int_range (random, 0, trace->end + 1);
      MgTime end =
          turn == 0 ? MAX (trace->end, 1) : g_rand_int_range (random, start + 1, trace->end + 5);
      g_autoptr (MgSlicing) slicing = mg_slicing_new (start, end, g_rand_int_range (random, 1, 14));

      for (MgMeasure measure = 0; measure <= MG_MEASURE_OVERLAPS; measure++)
        check_slicing (self, trace, slicing, measure);
    }

  mg_builder_free (self->builder);
  g_array_unref (self->states);
  return trace;
}

/* Gives random steps in time order, and the states that they make. */
static GArray *
make_steps (GRand *random, guint n, gboolean nests, GArray *states, guint *n_empty_pops)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));
  guint open[MAX_DEPTH];
  guint depth = 0;
  Step step = { 0 };

  for (guint i = 0; i < n; i++)
    {
      static const MgStep kinds[] = { MG_STEP_SET,  MG_STEP_RESET, MG_STEP_PUSH, MG_STEP_PUSH,
                                      MG_STEP_PUSH, MG_STEP_POP,   MG_STEP_POP };
      int gap = g_rand_int_range (random, 0, 4);
      guint kept;

      step.time += gap;
      step.order =
          gap > 0 ? step.time + g_rand_double_range (random, 0, 9) * (i > n / 2) : step.order;
      step.step = !nests               ? MG_STEP_SET
                  : depth == MAX_DEPTH ? MG_STEP_POP
                                       : kinds[g_rand_int_range (random, 0, G_N_ELEMENTS (kinds))];
      if (depth == 0 && step.step >= MG_STEP_POP && g_rand_int_range (random, 0, n) > 0)
        step.step = MG_STEP_PUSH;
      step.value = g_rand_int_range (random, 0, N_VALUES);
      g_array_append_val (steps, step);

      *n_empty_pops += step.step == MG_STEP_POP && depth == 0;
      kept = step.step == MG_STEP_PUSH ? depth : step.step == MG_STEP_POP ? MAX (depth, 1) - 1 : 0;
      for (guint k = 0; k < depth; k++)
        g_array_index (states, State, open[k]).end = step.time;
      depth = kept;
      if (step.step <= MG_STEP_PUSH)
        {
          open[depth++] = states->len;
          g_array_append_vals (states, &(State){ step.time, step.time, step.value }, 1);
        }
    }
  return steps;
}

static int
compare_orders (gconstpointer a, gconstpointer b)
{
  return (((const Step *) a)->order > ((const Step *) b)->order) -
         (((const Step *) a)->order < ((const Step *) b)->order);
}

static void
check_steps (GRand *random, guint n, gboolean nests, gboolean shuffles)
{
  Case self = case_new ();
  guint n_empty_pops = 0;
  g_autoptr (GArray) steps = make_steps (random, n, nests, self.states, &n_empty_pops);
  g_autoptr (MgTrace) trace = NULL;
  guint n_back = 0;

  if (shuffles)
    g_array_sort (steps, compare_orders);
  for (guint i = 0; i < n; i++)
    {
      const Step *step = &g_array_index (steps, Step, i);

      n_back += i > 0 && step->time < step[-1].time;
      mg_lane_builder_step (self.lane, step->step, step->time, step->value, 0, i + 1);
    }

  trace = case_check (&self, random);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_UNSORTED].count, ==, n_back);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_END_WITHOUT_BEGIN].count, ==, n_empty_pops);
  if (n > 10000)
    g_assert_cmpuint (trace->lanes[0].n_checkpoints, >, 20);
}

static void
test_steps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint turn = 0; turn < 400; turn++)
    check_steps (random, g_rand_int_range (random, 1, 200), turn % 5 > 0, turn % 2);
}

static void
test_running_totals (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);

  check_steps (random, 20000, FALSE, FALSE);
  check_steps (random, 40000, TRUE, TRUE);
}

static int
compare_outer_first (gconstpointer a, gconstpointer b)
{
  const State *x = a;
  const State *y = b;

  return x->start != y->start ? x->start - y->start : y->end - x->end;
}

static void
test_intervals (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint turn = 0; turn < 400; turn++)
    {
      Case self = case_new ();

      for (int n = g_rand_int_range (random, 1, 30); n > 0; n--)
        {
          State state = { g_rand_int_range (random, 0, 60), 0,
                          g_rand_int_range (random, 0, N_VALUES) };

          state.end = state.start + g_rand_int_range (random, 0, 20);
          g_array_append_val (self.states, state);
          mg_lane_builder_add_state (self.lane, state.start, state.end, state.value, 0, 0);
        }
      g_array_sort (self.states, compare_outer_first);
      mg_trace_unref (case_check (&self, random));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/states/steps", test_steps);
  g_test_add_func ("/states/running-totals", test_running_totals);
  g_test_add_func ("/states/intervals", test_intervals);
  return g_test_run ();
}
