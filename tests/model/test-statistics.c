/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "model/mg-pieces.h"
#include "model/mg-random-trace.h"
#include "model/mg-statistics.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"
#include "trace/mg-builder.h"

#define N_ROUNDS 200

typedef struct
{
  guint64 count;
  double inclusive;
  double exclusive;
  double min;
  double max;
} Naive;

static double
clip (const MgStatistics *statistics, MgTime start, MgTime end)
{
  return mg_clock_get_duration (
      &statistics->trace->clock,
      MAX (0, MIN (end, statistics->end) - MAX (start, statistics->start)));
}

static Naive
count_naively (const MgStatistics *statistics, const GArray *records, const guint8 *containers,
               guint32 value)
{
  Naive naive = { .min = INFINITY, .max = -INFINITY };

  for (guint i = 0; i < records->len; i++)
    {
      const MgPlainRecord *r = &g_array_index (records, MgPlainRecord, i);
      gboolean is_instant = r->kind == MG_KIND_LINK || r->start == r->end;
      double length = clip (statistics, r->start, r->end);
      double size = r->kind == MG_KIND_VARIABLE ? r->amount : length;

      if (r->value != value || !containers[r->container] ||
          (is_instant ? r->start < statistics->start || r->start > statistics->end : length == 0))
        continue;
      naive.count++;
      naive.inclusive += length;
      naive.exclusive += r->kind == MG_KIND_VARIABLE
                             ? length * r->amount
                             : length - clip (statistics, r->inner_start[0], r->inner_end[0]) -
                                   clip (statistics, r->inner_start[1], r->inner_end[1]);
      naive.min = MIN (naive.min, size);
      naive.max = MAX (naive.max, size);
    }
  return naive;
}

static const MgValueStatistics *
find_row (const GArray *rows, guint32 value)
{
  for (guint i = 0; i < rows->len; i++)
    if (g_array_index (rows, MgValueStatistics, i).value == value)
      return &g_array_index (rows, MgValueStatistics, i);
  return NULL;
}

static void
check_value (const MgStatistics *statistics, guint32 value, const Naive *naive)
{
  MgKind kind = statistics->trace->types[statistics->trace->values[value].type].kind;
  const GArray *lists[] = { statistics->states, statistics->events, NULL, statistics->links };
  const MgValueStatistics *row = kind != MG_KIND_VARIABLE ? find_row (lists[kind], value) : NULL;
  double by_producer = 0;

  if (kind == MG_KIND_VARIABLE && naive->count > 0)
    {
      const MgVariableStatistics *variable = (MgVariableStatistics *) statistics->variables->data;

      mg_assert_close (variable->integral, naive->exclusive);
      mg_assert_close (variable->mean, naive->exclusive / naive->inclusive);
      g_assert_cmpfloat (variable->min, <=, naive->min);
      g_assert_cmpfloat (variable->max, >=, naive->max);
      return;
    }

  g_assert_cmpuint (row != NULL ? row->count : 0, ==, naive->count);
  if (row == NULL || kind != MG_KIND_STATE)
    return;
  mg_assert_close (row->inclusive, naive->inclusive);
  mg_assert_close (row->exclusive, naive->exclusive);
  mg_assert_close (row->mean, naive->inclusive / naive->count);
  mg_assert_close (row->min, naive->min);
  mg_assert_close (row->max, naive->max);

  for (guint i = 0; i < statistics->producers->len; i++)
    if (g_array_index (statistics->producers, MgProducerStatistics, i).states.value == value)
      by_producer +=
          g_array_index (statistics->producers, MgProducerStatistics, i).states.exclusive;
  mg_assert_close (by_producer, naive->exclusive);
}

static void
test_against_naive (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
      g_autofree guint8 *containers = g_new (guint8, trace->n_containers);
      g_autoptr (MgStatistics) statistics = NULL;
      MgTime start = round % 2 == 0 ? 0 : g_rand_int_range (rand, -5, trace->end);
      MgTime end = round % 2 == 0 ? trace->end : g_rand_int_range (rand, start + 1, trace->end + 5);

      for (guint32 c = 0; c < trace->n_containers; c++)
        containers[c] = g_rand_int_range (rand, 0, 4) > 0;
      statistics = mg_statistics_new (trace, NULL, containers, start, end, NULL, NULL);
      for (guint32 v = 0; v < trace->n_values; v++)
        {
          Naive naive = count_naively (statistics, records, containers, v);

          check_value (statistics, v, &naive);
        }
    }
}

static void
test_shares_and_order (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (
      "namesake twin State; states Cpu; container 0 a 0; container 0 b 0; set 0 Cpu a on; "
      "set 0 State a rest; set 1 State a work; set 0 twin b work; set 3 twin b rest; destroy 4 a; "
      "event 4 Event b end");
  g_autoptr (MgStatistics) statistics =
      mg_statistics_new (trace, NULL, NULL, trace->start, trace->end, NULL, NULL);
  const MgValueStatistics *rows = (MgValueStatistics *) statistics->states->data;

  g_assert_cmpuint (statistics->states->len, ==, 3);
  g_assert_cmpstr (trace->values[rows[0].value].name, ==, "on");
  g_assert_cmpfloat (rows[0].share, ==, 1);
  g_assert_cmpstr (trace->values[rows[1].value].name, ==, "work");
  g_assert_cmpuint (rows[1].count, ==, 2);
  g_assert_cmpfloat (rows[1].share, ==, 0.75);
}

static void
test_variable_extremes (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (
      "variable load; container 0 a 0; amount 0 load a 9; amount 1 load a 2; amount 2 load a 4; "
      "amount 3 load a -7; amount 4 load a 0");
  MgTime unit = trace->clock.ticks_per_unit;
  g_autoptr (MgStatistics) statistics =
      mg_statistics_new (trace, NULL, NULL, unit, 3 * unit, NULL, NULL);
  const MgVariableStatistics *row = (MgVariableStatistics *) statistics->variables->data;

  g_assert_cmpfloat (row->min, ==, 2);
  g_assert_cmpfloat (row->max, ==, 4);
  g_assert_cmpfloat (row->mean, ==, 3);
  g_assert_cmpfloat (row->integral, ==, 6);
}

/* The second state outlasts the first, so the trace holds it in two pieces. */
static void
test_cut_state_counts_once (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  guint32 first = mg_builder_add_value (builder, type, "first", MG_NO_COLOR);
  guint32 second = mg_builder_add_value (builder, type, "second", MG_NO_COLOR);
  MgLaneBuilder *lane = mg_builder_get_lane (builder, MG_ROOT, type);
  g_autoptr (MgTrace) trace = NULL;

  mg_builder_set_clock (builder, &(MgClock){ .ticks_per_unit = 1 });
  mg_lane_builder_add_state (lane, 0, 10, first, 0, 0);
  mg_lane_builder_add_state (lane, 4, 20, second, 0, 0);
  trace = mg_builder_finish (builder, NULL, NULL);

  for (MgTime start = 0; start < 15; start++)
    {
      g_autoptr (MgStatistics) statistics =
          mg_statistics_new (trace, NULL, NULL, start, 20, NULL, NULL);
      const MgValueStatistics *row = find_row (statistics->states, second);

      g_assert_cmpuint (row->count, ==, 1);
      g_assert_cmpfloat (row->inclusive, ==, 20 - MAX (start, 4));
      g_assert_cmpfloat (row->min, ==, row->inclusive);
      g_assert_cmpfloat (row->max, ==, row->inclusive);
    }
}

static void
test_pieces_join_up (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (MgBuilder) builder = mg_builder_new ("test");
      guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
      g_autoptr (MgTrace) trace = NULL;
      MgTime totals[2] = { 0 };

      for (guint i = 0; i < 12; i++)
        {
          guint32 value = mg_builder_add_value (builder, type, i % 3 > 0 ? "a" : "b", MG_NO_COLOR);
          MgTime start = g_rand_int_range (rand, 0, 10);
          MgTime length = g_rand_int_range (rand, 0, 10);

          mg_lane_builder_add_state (mg_builder_get_lane (builder, MG_ROOT, type), start,
                                     start + length, value, 0, 0);
          totals[value] += length;
        }
      trace = mg_builder_finish (builder, NULL, NULL);

      for (const MgTrack *track = trace->lanes->tracks;
           track < trace->lanes->tracks + trace->lanes->n_tracks; track++)
        for (const MgState *state = track->states; state < track->states + track->n_states; state++)
          for (const MgState *piece = state; piece != NULL && !mg_state_continues (state);
               piece = mg_state_find_next_piece (trace->lanes, piece))
            totals[mg_state_get_value (state)] -=
                mg_state_get_end (piece) - mg_state_get_start (piece);
      g_assert_cmpint (totals[0], ==, 0);
      g_assert_cmpint (totals[1], ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statistics/against-naive", test_against_naive);
  g_test_add_func ("/statistics/shares-and-order", test_shares_and_order);
  g_test_add_func ("/statistics/variable-extremes", test_variable_extremes);
  g_test_add_func ("/statistics/cut-state-counts-once", test_cut_state_counts_once);
  g_test_add_func ("/statistics/pieces-join-up", test_pieces_join_up);
  return g_test_run ();
}
