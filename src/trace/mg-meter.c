/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-meter-private.h"

#include <string.h>

/* A lane's checkpoints are their times, as offsets from the lane's start, and then a table for each
 * measure: for each checkpoint and value, the total before that time. They are spaced so as to add
 * at most two bytes to a state. Reading a shorter lane whole is as quick as skipping through it. */
#define MIN_SPACING 256
#define SPACING_PER_VALUE 16
#define MIN_CHECKPOINTED_STATES 16384

struct _MgMeter
{
  guint32 *row_of_value;
  gsize *cursors; /* for each track, a state at or before the next one needed */
  guint32 n_cursors;

  /* The measurement under way. Times are offsets from @origin. */
  const MgLane *lane;
  MgTime origin;
  gsize stride; /* between the sums of two rows */
};

MgMeter *
mg_meter_new (const MgTrace *trace)
{
  MgMeter *self = g_new0 (MgMeter, 1);

  self->row_of_value = g_new (guint32, trace->n_values);
  return self;
}

void
mg_meter_free (MgMeter *self)
{
  g_free (self->row_of_value);
  g_free (self->cursors);
  g_free (self);
}

static void
begin_lane (MgMeter *self, const MgLane *lane, MgTime origin, gsize stride)
{
  self->lane = lane;
  self->origin = origin;
  self->stride = stride;
  for (guint32 row = 0; row < lane->n_values; row++)
    self->row_of_value[lane->values[row]] = row;

  if (lane->n_tracks > self->n_cursors)
    {
      self->n_cursors = lane->n_tracks;
      self->cursors = g_renew (gsize, self->cursors, self->n_cursors);
    }
  memset (self->cursors, 0, lane->n_tracks * sizeof (gsize));
}

static inline double
start_of (const MgMeter *self, const MgState *state)
{
  return mg_state_get_start (state) - self->origin;
}

static inline double
end_of (const MgMeter *self, const MgState *state)
{
  return mg_state_get_end (state) - self->origin;
}

static inline gsize
place_of (const MgMeter *self, const MgState *state)
{
  return self->row_of_value[mg_state_get_value (state)] * self->stride;
}

/* Moves a track's cursor on to the first state that reaches @time, in steps that double. */
static inline gsize
seek (MgMeter *self, guint32 depth, double time)
{
  const MgTrack *track = &self->lane->tracks[depth];
  gsize low = self->cursors[depth];
  gsize high = low;

  for (gsize step = 1; high < track->n_states && end_of (self, &track->states[high]) < time;
       step *= 2)
    {
      low = high + 1;
      high += step;
    }

  for (high = MIN (high, track->n_states); low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (end_of (self, &track->states[middle]) < time)
        low = middle + 1;
      else
        high = middle;
    }
  return self->cursors[depth] = low;
}

/* Where to add up each measure; NULL for those that are not wanted. */
typedef struct
{
  double *starts;
  double *inclusive;
  double *innermost;
  double *outermost;
} Sums;

/* Adds what the states hold of [from, to) to @sums. Calls come in time order. */
G_ALWAYS_INLINE static inline void
sweep_into (MgMeter *self, double from, double to, Sums sums)
{
  gboolean goes_in = sums.starts != NULL || sums.inclusive != NULL || sums.innermost != NULL;
  guint32 n_tracks = goes_in ? self->lane->n_tracks : 1;
  const MgState *parent = NULL;

  for (guint32 depth = 0; depth < n_tracks; depth++)
    {
      const MgTrack *track = &self->lane->tracks[depth];
      const MgState *first = track->states + seek (self, depth, from);
      const MgState *limit = track->states + track->n_states;
      const MgState *state = first;

      for (; state < limit && start_of (self, state) < to; state++)
        {
          double start = start_of (self, state);
          double length = MIN (end_of (self, state), to) - MAX (start, from);
          gsize place = place_of (self, state);

          if (sums.starts != NULL)
            sums.starts[place] += start >= from && !mg_state_continues (state);
          if (sums.inclusive != NULL)
            sums.inclusive[place] += length;
          if (sums.outermost != NULL && depth == 0)
            sums.outermost[place] += length;
          if (sums.innermost != NULL)
            sums.innermost[place] += length;

          if (sums.innermost != NULL && parent != NULL && length > 0)
            {
              while (mg_state_get_end (parent) < mg_state_get_end (state))
                parent++;
              sums.innermost[place_of (self, parent)] -= length;
            }
        }

      if (state == first)
        return;
      /* Of these, only the last can hold anything of a later window. */
      self->cursors[depth] = state - 1 - track->states;
      parent = first;
    }
}

/* Gives the compiler one loop for each measure. */
__attribute__ ((nonnull)) static void
sweep (MgMeter *self, MgMeasure measure, double from, double to, double *sums)
{
  if (measure == MG_MEASURE_INCLUSIVE)
    sweep_into (self, from, to, (Sums){ .inclusive = sums });
  else if (measure == MG_MEASURE_STARTS)
    sweep_into (self, from, to, (Sums){ .starts = sums });
  else if (measure == MG_MEASURE_INNERMOST)
    sweep_into (self, from, to, (Sums){ .innermost = sums });
  else
    sweep_into (self, from, to, (Sums){ .outermost = sums });
}

static void
count_under_way (MgMeter *self, double time, double *sums)
{
  for (guint32 depth = 0; depth < self->lane->n_tracks; depth++)
    {
      const MgTrack *track = &self->lane->tracks[depth];
      const MgState *state = track->states + seek (self, depth, time);
      const MgState *limit = track->states + track->n_states;

      while (state < limit && end_of (self, state) <= time)
        state++;
      if (state == limit || start_of (self, state) > time)
        return;
      sums[place_of (self, state)] += start_of (self, state) < time || mg_state_continues (state);
    }
}

/* With no nesting, the three measures of time are one. */
static guint
count_tables (const MgLane *lane)
{
  return 1 + (lane->n_tracks > 1 ? MG_MEASURE_OUTERMOST : MG_MEASURE_STARTS);
}

static gsize
locate_totals (const MgLane *lane, MgMeasure measure, gsize checkpoint)
{
  return lane->n_checkpoints + (measure * lane->n_checkpoints + checkpoint) * lane->n_values;
}

gsize
mg_meter_count_checkpoint_cells (const MgLane *lane)
{
  return locate_totals (lane, count_tables (lane), 0);
}

void
mg_meter_add_checkpoints (MgMeter *self, MgLane *lane, MgStore *store)
{
  gsize spacing = MAX (MIN_SPACING, (gsize) SPACING_PER_VALUE * lane->n_values);
  const MgTrack *longest = lane->tracks;
  MgColumn column = { 0 };
  gsize size;
  double *cells;

  if (lane->n_records < MAX (MIN_CHECKPOINTED_STATES, 2 * spacing))
    return;

  for (guint32 depth = 1; depth < lane->n_tracks; depth++)
    if (lane->tracks[depth].n_states > longest->n_states)
      longest = &lane->tracks[depth];

  lane->n_checkpoints = MIN (lane->n_records / spacing, longest->n_states);
  size = mg_meter_count_checkpoint_cells (lane) * sizeof (double);
  cells = memset (mg_store_append (store, &column, size), 0, size);
  for (gsize k = 1; k < lane->n_checkpoints; k++)
    cells[k] = mg_state_get_start (&longest->states[longest->n_states * k / lane->n_checkpoints]) -
               lane->start;

  begin_lane (self, lane, lane->start, 1);
  for (gsize k = 1; k < lane->n_checkpoints; k++)
    {
      double *totals[MG_MEASURE_OUTERMOST + 1] = { NULL };

      for (MgMeasure measure = 0; measure < count_tables (lane); measure++)
        {
          totals[measure] = cells + locate_totals (lane, measure, k);
          memcpy (totals[measure], totals[measure] - lane->n_values,
                  lane->n_values * sizeof (double));
        }
      sweep_into (self, cells[k - 1], cells[k],
                  (Sums){ totals[MG_MEASURE_STARTS], totals[MG_MEASURE_INCLUSIVE],
                          totals[MG_MEASURE_INNERMOST], totals[MG_MEASURE_OUTERMOST] });
    }
  lane->checkpoints = mg_store_keep (store, &column);
}

/* Sweeps the two ends of [from, to) and takes the middle from the running totals. @next is the
 * first checkpoint that no earlier window has passed. */
static void
measure_window (MgMeter *self, MgMeasure measure, double from, double to, gsize *next, double *sums)
{
  const MgLane *lane = self->lane;
  double shift = lane->start - self->origin;
  gsize first;

  while (*next < lane->n_checkpoints && lane->checkpoints[*next] + shift < from)
    ++*next;
  first = *next;
  while (*next < lane->n_checkpoints && lane->checkpoints[*next] + shift < to)
    ++*next;

  if (*next > first + 1)
    {
      const double *before = lane->checkpoints + locate_totals (lane, measure, first);
      const double *after = lane->checkpoints + locate_totals (lane, measure, *next - 1);

      sweep (self, measure, from, lane->checkpoints[first] + shift, sums);
      for (guint32 row = 0; row < lane->n_values; row++)
        sums[row * self->stride] += after[row] - before[row];
      from = lane->checkpoints[*next - 1] + shift;
    }
  sweep (self, measure, from, to, sums);
}

void
mg_meter_measure (MgMeter *self, const MgLane *lane, MgMeasure measure, const MgSlicing *slicing,
                  double *cells)
{
  gboolean counts = measure == MG_MEASURE_STARTS || measure == MG_MEASURE_OVERLAPS;
  MgMeasure swept = counts               ? MG_MEASURE_STARTS
                    : lane->n_tracks > 1 ? measure
                                         : MG_MEASURE_INCLUSIVE;
  guint last = mg_slicing_index_at (slicing, lane->end);
  gsize next_checkpoint = 0;

  memset (cells, 0, sizeof (double) * lane->n_values * slicing->n_slices);
  begin_lane (self, lane, slicing->start, slicing->n_slices);

  for (guint i = mg_slicing_index_at (slicing, lane->start); i <= last; i++)
    {
      /* The last slice includes the end, which matters to counts alone. */
      double to = slicing->edges[i + 1] + (counts && i + 1 == slicing->n_slices);

      if (measure == MG_MEASURE_OVERLAPS)
        count_under_way (self, slicing->edges[i], cells + i);
      measure_window (self, swept, slicing->edges[i], to, &next_checkpoint, cells + i);
    }
}
