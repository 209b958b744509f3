/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

/* Each state that a state outlasts cuts it once, so a crowd of them makes pieces by the square. */
#define MAX_CUTS_PER_STATE 8
#define MAX_EXTRA_CUTS 4000000

typedef struct
{
  MgState state;
  MgFields fields;
  guint64 line;
} Interval;

typedef struct
{
  const Interval *interval;
  MgTime piece_end;
} OpenInterval;

typedef struct
{
  MgLaneBuilder *lane;
  OpenInterval *stack;
  guint32 depth;
  gsize n_cuts;
} Nesting;

void
mg_lane_builder_add_state (MgLaneBuilder *self, MgTime start, MgTime end, guint32 value,
                           MgFields fields, guint64 line)
{
  if (end < start)
    {
      mg_builder_note (self->builder, MG_REPAIR_NEGATIVE_DURATION, line, NULL);
      end = start;
    }
  MG_APPEND (self->store, &self->intervals, Interval) =
      (Interval){ mg_state_make (start, end, value, FALSE), fields, line };
  self->last_interval_end = MAX (self->last_interval_end, end);
}

void
mg_nesting_coarsen (MgLaneBuilder *lane)
{
  Interval *intervals = lane->intervals.data;

  for (gsize i = 0; i < MG_LENGTH (&lane->intervals, Interval); i++)
    intervals[i].state = mg_builder_coarsen_state (lane->builder, &intervals[i].state);
}

/* Outer states come before inner ones. A state of no length comes before those that start with it,
 * so that it adds no depth to a flat lane. */
static int
compare_intervals (gconstpointer a, gconstpointer b, gpointer data)
{
  MgTime start = mg_state_get_start (a);
  MgTime other_start = mg_state_get_start (b);
  MgTime end = mg_state_get_end (a);
  MgTime other_end = mg_state_get_end (b);

  if (start != other_start)
    return start < other_start ? -1 : 1;
  if (end == other_end)
    return 0;
  return end == start || (other_end != start && end > other_end) ? -1 : 1;
}

/* States made of steps have to find their depth again, among the intervals. */
static void
take_back_states (MgLaneBuilder *lane)
{
  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    {
      const MgTrackBuilder *track = &lane->tracks[depth];
      const MgState *states = track->states.data;
      const MgFields *fields = track->fields.data;

      for (gsize i = 0; i < MG_LENGTH (&track->states, MgState); i++)
        MG_APPEND (lane->store, &lane->intervals, Interval) =
            (Interval){ states[i], i < MG_LENGTH (&track->fields, MgFields) ? fields[i] : 0 };
    }
  mg_state_stack_clear (lane);
}

static void
open_piece (Nesting *self, const Interval *interval, MgTime start)
{
  gboolean continues = start > mg_state_get_start (&interval->state);
  MgTime end = mg_state_get_end (&interval->state);

  if (!mg_state_stack_reach (self->lane, self->depth))
    return;

  if (self->depth > 0 && end > self->stack[self->depth - 1].piece_end)
    {
      end = self->stack[self->depth - 1].piece_end;
      self->n_cuts++;
      if (!continues && !self->lane->expects_overlap)
        mg_builder_note (self->lane->builder, MG_REPAIR_OVERLAP, interval->line, NULL);
    }
  mg_state_stack_append (
      self->lane, self->depth,
      mg_state_make (start, end, mg_state_get_value (&interval->state), continues),
      interval->fields);
  self->stack[self->depth++] = (OpenInterval){ interval, end };
}

/* Closes the pieces that end with the innermost one, and opens the next of those that were cut. */
static void
close_innermost (Nesting *self)
{
  MgTime end = self->stack[self->depth - 1].piece_end;
  guint32 old_depth = self->depth;

  while (self->depth > 0 && self->stack[self->depth - 1].piece_end == end)
    self->depth--;
  for (guint32 i = self->depth; i < old_depth; i++)
    if (mg_state_get_end (&self->stack[i].interval->state) > end)
      open_piece (self, self->stack[i].interval, end);
}

void
mg_nesting_finish (MgLaneBuilder *lane)
{
  g_autofree OpenInterval *stack = NULL;
  Nesting nesting = { lane };
  const Interval *intervals;
  gsize n;

  if (lane->intervals.size == 0)
    return;

  take_back_states (lane);
  mg_column_sort (&lane->intervals, sizeof (Interval), compare_intervals);
  intervals = lane->intervals.data;
  n = MG_LENGTH (&lane->intervals, Interval);
  nesting.stack = stack = g_new (OpenInterval, MIN (n, MG_MAX_NESTING));

  for (gsize i = 0; i < n || nesting.depth > 0;)
    {
      MgTime next_start = i < n ? mg_state_get_start (&intervals[i].state) : G_MAXINT64;

      if (nesting.n_cuts > MAX_CUTS_PER_STATE * n + MAX_EXTRA_CUTS)
        {
          mg_builder_fail (lane->builder,
                           _ ("Too many states of one container overlap without nesting"));
          break;
        }
      if (nesting.depth > 0 && stack[nesting.depth - 1].piece_end <= next_start)
        close_innermost (&nesting);
      else
        open_piece (&nesting, &intervals[i++], next_start);
    }
  mg_store_discard (lane->store, &lane->intervals);
}
