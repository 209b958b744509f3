/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-statistics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/mg-namesakes.h"
#include "model/mg-pieces.h"
#include "model/mg-variables.h"
#include "trace/mg-meter.h"
#include "util/mg-parallel.h"
#include "util/mg-text.h"

/* What one value comes to, in ticks. For a variable, @inclusive is the time for which it has a
 * value, @exclusive its integral, and @min and @max are amounts. */
typedef struct
{
  guint64 count;
  double inclusive;
  double exclusive;
  double min;
  double max;
} Tally;

#define EMPTY_TALLY ((Tally){ .min = INFINITY, .max = -INFINITY })

typedef struct
{
  MgMeter *meter;
  guint32 *rows; /* for each value of the trace, its place among those of the lane in hand */
} Scratch;

typedef struct
{
  const MgStatistics *statistics;
  MgSlicing *slicing;
  MgProgress *progress;
  GPtrArray *lanes;
  gsize *first_tally; /* for each of those lanes */
  Tally *tallies;
  Scratch scratch[MG_MAX_THREADS];
} Counting;

static inline void
tally_note (Tally *self, double size)
{
  self->count++;
  self->min = MIN (self->min, size);
  self->max = MAX (self->max, size);
}

static void
tally_merge (Tally *self, const Tally *other)
{
  self->count += other->count;
  self->inclusive += other->inclusive;
  self->exclusive += other->exclusive;
  self->min = MIN (self->min, other->min);
  self->max = MAX (self->max, other->max);
}

/* Returns whether it met a piece of a cut state. Following those is slow, so it waits to be told.
 */
static gboolean
count_track (const MgStatistics *self, const MgLane *lane, guint32 depth, gboolean follows_pieces,
             const guint32 *rows, Tally *tallies)
{
  const MgTrack *track = &lane->tracks[depth];
  gboolean has_pieces = FALSE;

  for (gsize i = mg_track_find (track, self->start - 1); i < track->n_states; i++)
    {
      const MgState *state = &track->states[i];
      Tally *tally = &tallies[rows[mg_state_get_value (state)]];
      MgTime start = mg_state_get_start (state);
      MgTime end = mg_state_get_end (state);
      MgTime from = MAX (start, self->start);
      MgTime length = MIN (end, self->end) - from;

      if (start > self->end)
        break;
      if (length == 0 && start < end)
        continue;

      tally->inclusive += length;
      has_pieces |= mg_state_continues (state);
      if (G_UNLIKELY (mg_state_continues (state)) && start > self->start)
        continue;
      while (G_UNLIKELY (follows_pieces) && length > 0 &&
             (state = mg_state_find_next_piece (lane, state)) != NULL)
        length = MIN (mg_state_get_end (state), self->end) - from;
      tally_note (tally, length);
    }
  return has_pieces;
}

static void
count_states (const Counting *job, const MgLane *lane, const Scratch *scratch, Tally *tallies)
{
  g_autofree double *exclusive = g_new0 (double, lane->n_values);
  gboolean has_pieces = FALSE;

  for (guint32 d = 0; d < lane->n_tracks; d++)
    has_pieces |= count_track (job->statistics, lane, d, FALSE, scratch->rows, tallies);
  if (has_pieces)
    {
      for (guint32 v = 0; v < lane->n_values; v++)
        tallies[v] = EMPTY_TALLY;
      for (guint32 d = 0; d < lane->n_tracks; d++)
        count_track (job->statistics, lane, d, TRUE, scratch->rows, tallies);
    }

  if (job->slicing != NULL)
    mg_meter_measure (scratch->meter, lane, MG_MEASURE_INNERMOST, job->slicing, exclusive);
  for (guint32 v = 0; v < lane->n_values; v++)
    tallies[v].exclusive = exclusive[v];
}

static void
count_samples (const MgStatistics *self, const MgLane *lane, Tally *tally)
{
  for (gsize i = mg_variable_find_sample (lane, self->start);
       i < lane->n_records && lane->samples[i].time <= self->end; i++)
    {
      MgTime length = MIN (mg_variable_get_sample_end (lane, i), self->end) -
                      MAX (lane->samples[i].time, self->start);

      /* A sample at the very end still counts when it is the last word on the variable. */
      if (length < 0 || (length == 0 && i + 1 < lane->n_records))
        continue;
      tally_note (tally, lane->samples[i].amount);
      tally->inclusive += length;
      tally->exclusive += lane->samples[i].amount * length;
    }
}

static guint32
get_n_tallies (const MgLane *lane)
{
  return lane->kind == MG_KIND_VARIABLE ? 1 : lane->n_values;
}

static void
count_lane (gsize index, guint worker, gpointer data)
{
  Counting *job = data;
  const MgStatistics *self = job->statistics;
  const MgLane *lane = job->lanes->pdata[index];
  Scratch *scratch = &job->scratch[worker];
  Tally *tallies = job->tallies + job->first_tally[index];

  if (mg_progress_is_cancelled (job->progress))
    return;
  if (scratch->meter == NULL)
    *scratch = (Scratch){ mg_meter_new (self->trace), g_new (guint32, self->trace->n_values) };
  for (guint32 v = 0; v < lane->n_values; v++)
    scratch->rows[lane->values[v]] = v;
  for (guint32 v = 0; v < get_n_tallies (lane); v++)
    tallies[v] = EMPTY_TALLY;

  if (lane->kind == MG_KIND_STATE)
    count_states (job, lane, scratch, tallies);
  else if (lane->kind == MG_KIND_VARIABLE)
    count_samples (self, lane, tallies);
  else
    for (gsize i = mg_lane_find (lane, self->start);
         i < lane->n_records && lane->events[i].time <= self->end; i++)
      tallies[scratch->rows[lane->events[i].value]].count++;
  mg_progress_advance (job->progress, 1);
}

static MgValueStatistics
describe_value (const MgStatistics *self, guint32 value, const Tally *tally)
{
  const MgClock *clock = &self->trace->clock;

  if (self->trace->types[self->trace->values[value].type].kind != MG_KIND_STATE)
    return (MgValueStatistics){ value, tally->count };
  return (MgValueStatistics){
    .value = value,
    .count = tally->count,
    .inclusive = mg_clock_get_duration (clock, tally->inclusive),
    .exclusive = mg_clock_get_duration (clock, tally->exclusive),
    .mean = mg_clock_get_duration (clock, tally->inclusive / tally->count),
    .min = mg_clock_get_duration (clock, tally->min),
    .max = mg_clock_get_duration (clock, tally->max),
  };
}

static void
add_producer_rows (MgStatistics *self, const MgLane *lane, const guint32 *namesakes,
                   const Tally *tallies)
{
  double total = 0;

  for (guint32 v = 0; v < lane->n_values; v++)
    total += tallies[v].exclusive;
  for (guint32 v = 0; v < lane->n_values; v++)
    if (tallies[v].count > 0)
      {
        MgProducerStatistics row = {
          lane->container, describe_value (self, namesakes[lane->values[v]], &tallies[v])
        };

        row.states.share = total > 0 ? tallies[v].exclusive / total : 0;
        g_array_append_val (self->producers, row);
      }
}

/* Fills the rows by producer, and adds every lane to @totals, which has a tally for each value. */
static void
count_lanes (MgStatistics *self, GPtrArray *lanes, const guint32 *namesakes, Tally *totals,
             MgProgress *progress)
{
  g_autoptr (MgSlicing) slicing =
      self->start < self->end ? mg_slicing_new (self->start, self->end, 1) : NULL;
  g_autofree gsize *first_tally = g_new0 (gsize, lanes->len + 1);
  g_autofree Tally *tallies = NULL;
  Counting job = { self, slicing, progress, lanes, first_tally };
  guint n_workers = mg_parallel_get_n_threads ();

  for (guint l = 0; l < lanes->len; l++)
    first_tally[l + 1] = first_tally[l] + get_n_tallies (lanes->pdata[l]);
  job.tallies = tallies = g_new (Tally, first_tally[lanes->len]);

  mg_progress_begin (progress, N_ ("Counting"), lanes->len);
  mg_parallel_for (lanes->len, n_workers, count_lane, &job);
  for (guint w = 0; w < n_workers; w++)
    {
      g_clear_pointer (&job.scratch[w].meter, mg_meter_free);
      g_free (job.scratch[w].rows);
    }

  for (guint l = 0; l < lanes->len && !mg_progress_is_cancelled (progress); l++)
    {
      const MgLane *lane = lanes->pdata[l];
      const guint32 *values =
          lane->kind == MG_KIND_VARIABLE ? &self->trace->types[lane->type].value : lane->values;

      for (guint32 v = 0; v < get_n_tallies (lane); v++)
        tally_merge (&totals[namesakes[values[v]]], &tallies[first_tally[l] + v]);
      if (lane->kind == MG_KIND_STATE)
        add_producer_rows (self, lane, namesakes, tallies + first_tally[l]);
    }
}

static void
count_links (const MgStatistics *self, const MgType *type, const guint8 *containers,
             const guint32 *namesakes, Tally *totals)
{
  for (gsize i = mg_type_find_link (type, self->start);
       i < type->n_records && type->links[i].start <= self->end; i++)
    if (containers == NULL || containers[type->links[i].from])
      totals[namesakes[type->links[i].value]].count++;
}

static const char *
get_type_name (const MgTrace *trace, const MgValueStatistics *row)
{
  return trace->types[trace->values[row->value].type].name;
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgTrace *trace = data;
  const MgValueStatistics *p = a;
  const MgValueStatistics *q = b;

  if (!g_str_equal (get_type_name (trace, p), get_type_name (trace, q)))
    return mg_text_compare_natural (get_type_name (trace, p), get_type_name (trace, q));
  if (p->exclusive != q->exclusive)
    return p->exclusive > q->exclusive ? -1 : 1;
  if (p->count != q->count)
    return p->count > q->count ? -1 : 1;
  return mg_text_compare_natural (trace->values[p->value].name, trace->values[q->value].name);
}

static void
share_out (MgStatistics *self)
{
  MgValueStatistics *rows = (MgValueStatistics *) self->states->data;

  for (guint first = 0, end = 0; first < self->states->len; first = end)
    {
      const char *name = get_type_name (self->trace, &rows[first]);
      double total = 0;

      while (end < self->states->len && g_str_equal (get_type_name (self->trace, &rows[end]), name))
        total += rows[end++].exclusive;
      for (guint i = first; i < end && total > 0; i++)
        rows[i].share = rows[i].exclusive / total;
    }
}

static void
add_variable_row (MgStatistics *self, guint32 type, const Tally *tally)
{
  MgVariableStatistics row = {
    .type = type,
    .min = tally->min,
    .max = tally->max,
    /* One that is only ever set at the last instant has no time to weigh by. */
    .mean = tally->inclusive > 0 ? tally->exclusive / tally->inclusive
                                 : tally->min / 2 + tally->max / 2,
    .integral = mg_clock_get_duration (&self->trace->clock, tally->exclusive),
  };

  g_array_append_val (self->variables, row);
}

static void
list_totals (MgStatistics *self, const Tally *totals)
{
  MgTrace *trace = self->trace;
  GArray *lists[MG_N_KINDS] = {
    [MG_KIND_STATE] = self->states,
    [MG_KIND_EVENT] = self->events,
    [MG_KIND_LINK] = self->links,
  };

  for (guint32 v = 0; v < trace->n_values; v++)
    {
      GArray *list = lists[trace->types[trace->values[v].type].kind];

      if (totals[v].count > 0 && list == NULL)
        add_variable_row (self, trace->values[v].type, &totals[v]);
      else if (totals[v].count > 0)
        g_array_append_vals (list, (MgValueStatistics[]){ describe_value (self, v, &totals[v]) },
                             1);
    }

  for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
    if (lists[kind] != NULL)
      g_array_sort_with_data (lists[kind], compare_rows, trace);
  share_out (self);
}

static MgStatistics *
statistics_new_empty (MgTrace *trace, MgTime start, MgTime end)
{
  MgStatistics *self = g_atomic_rc_box_new0 (MgStatistics);

  self->trace = mg_trace_ref (trace);
  self->start = start;
  self->end = end;
  self->states = g_array_new (FALSE, FALSE, sizeof (MgValueStatistics));
  self->events = g_array_new (FALSE, FALSE, sizeof (MgValueStatistics));
  self->links = g_array_new (FALSE, FALSE, sizeof (MgValueStatistics));
  self->variables = g_array_new (FALSE, FALSE, sizeof (MgVariableStatistics));
  self->producers = g_array_new (FALSE, FALSE, sizeof (MgProducerStatistics));
  return self;
}

MgStatistics *
mg_statistics_new (MgTrace *trace, const guint8 *types, const guint8 *containers, MgTime start,
                   MgTime end, MgProgress *progress, GError **error)
{
  g_autoptr (MgStatistics) self = statistics_new_empty (trace, start, end);
  g_autoptr (GPtrArray) lanes = g_ptr_array_new ();
  g_autofree guint32 *namesakes = mg_trace_dup_first_namesakes (trace);
  g_autofree Tally *totals = g_new (Tally, trace->n_values);

  for (guint32 v = 0; v < trace->n_values; v++)
    totals[v] = EMPTY_TALLY;
  for (guint32 l = 0; l < trace->n_lanes; l++)
    if ((types == NULL || types[trace->lanes[l].type]) &&
        (containers == NULL || containers[trace->lanes[l].container]))
      g_ptr_array_add (lanes, &trace->lanes[l]);

  count_lanes (self, lanes, namesakes, totals, progress);
  for (guint32 t = 0; t < trace->n_types; t++)
    if (trace->types[t].kind == MG_KIND_LINK && (types == NULL || types[t]))
      count_links (self, &trace->types[t], containers, namesakes, totals);
  if (!mg_progress_check (progress, error))
    return NULL;

  list_totals (self, totals);
  return g_steal_pointer (&self);
}

MgStatistics *
mg_statistics_ref (MgStatistics *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
statistics_clear (gpointer data)
{
  MgStatistics *self = data;

  g_array_unref (self->states);
  g_array_unref (self->events);
  g_array_unref (self->links);
  g_array_unref (self->variables);
  g_array_unref (self->producers);
  mg_trace_unref (self->trace);
}

void
mg_statistics_unref (MgStatistics *self)
{
  g_atomic_rc_box_release_full (self, statistics_clear);
}
