/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Steps come in time order in nearly every trace, so they are taken at once and only the states are
 * kept. When one comes out of order, the steps so far are recovered from the states and a history
 * of two bits each, and from then on all wait to be sorted. */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

#define STATES_AHEAD 4
#define STEP_BITS 2
#define STEPS_PER_WORD 32

typedef struct
{
  MgTime time;
  MgFields fields;
  guint64 line;
  guint32 value;
  MgStep step;
} DeferredStep;

/* Makes sure of a track at @depth, which is at most one below the deepest so far. */
gboolean
mg_state_stack_reach (MgLaneBuilder *lane, guint32 depth)
{
  if (depth < lane->n_tracks)
    return TRUE;

  if (depth >= MG_MAX_NESTING)
    {
      mg_builder_fail (lane->builder,
                       _ ("States nest deeper than the limit of %d; are their ends missing?"),
                       MG_MAX_NESTING);
      return FALSE;
    }
  if ((depth & (depth - 1)) == 0)
    lane->tracks = g_renew (MgTrackBuilder, lane->tracks, MAX (1, 2 * depth));
  lane->tracks[lane->n_tracks++] = (MgTrackBuilder){ 0 };
  return TRUE;
}

static void
append_fields (MgLaneBuilder *lane, MgTrackBuilder *track, MgFields fields)
{
  while (MG_LENGTH (&track->fields, MgFields) + 1 < MG_LENGTH (&track->states, MgState))
    MG_APPEND (lane->store, &track->fields, MgFields) = 0;
  MG_APPEND (lane->store, &track->fields, MgFields) = fields;
}

static inline void
append_state (MgLaneBuilder *lane, guint32 depth, MgState state, MgFields fields)
{
  MgState *place = &MG_APPEND (lane->store, &lane->tracks[depth].states, MgState);

  /* The processor follows a few streams of writes by itself, but not one for each of 1,000 lanes.
   */
  __builtin_prefetch (place + STATES_AHEAD, 1, 2);
  *place = state;
  if (fields != 0)
    append_fields (lane, &lane->tracks[depth], fields);
}

void
mg_state_stack_append (MgLaneBuilder *lane, guint32 depth, MgState state, MgFields fields)
{
  append_state (lane, depth, state, fields);
}

static inline void
close_down_to (MgLaneBuilder *lane, guint32 depth, MgTime time)
{
  while (lane->depth > depth)
    {
      const MgTrackBuilder *track = &lane->tracks[--lane->depth];
      MgState *open = (MgState *) ((char *) track->states.data + track->states.size) - 1;

      /* The state has left the cache by now: writing to it does not wait, as reading would. */
      open->tail = mg_state_make (0, time, track->open_value, FALSE).tail;
    }
}

static inline gboolean
opens (MgStep step)
{
  return step == MG_STEP_SET || step == MG_STEP_PUSH;
}

/* How many of @depth open states outlive @step. */
static inline guint32
count_survivors (MgStep step, guint32 depth)
{
  return step == MG_STEP_PUSH ? depth : step == MG_STEP_POP ? depth - 1 : 0;
}

/* A step that closes comes only while a state is open. */
G_ALWAYS_INLINE static inline gboolean
take_step (MgLaneBuilder *lane, MgStep step, MgTime time, guint32 value, MgFields fields)
{
  close_down_to (lane, count_survivors (step, lane->depth), time);
  if (!opens (step))
    return TRUE;

  if (G_UNLIKELY (lane->depth >= lane->n_tracks) && !mg_state_stack_reach (lane, lane->depth))
    return FALSE;
  if (lane->depth == 0)
    lane->outermost_was_set = step == MG_STEP_SET;
  lane->tracks[lane->depth].open_value = value;
  append_state (lane, lane->depth++, mg_state_make (time, time, value, FALSE), fields);
  return TRUE;
}

void
mg_state_stack_clear (MgLaneBuilder *lane)
{
  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    {
      mg_store_discard (lane->store, &lane->tracks[depth].states);
      mg_store_discard (lane->store, &lane->tracks[depth].fields);
    }
  mg_store_discard (lane->store, &lane->history);
  g_clear_pointer (&lane->tracks, g_free);
  lane->n_tracks = lane->depth = 0;
}

static void
recover_steps (MgLaneBuilder *lane)
{
  gsize n_words = MG_LENGTH (&lane->history, guint64);
  g_autofree gsize *n_opened = g_new0 (gsize, lane->n_tracks + 1);
  const guint64 *history = lane->history.data;
  guint32 depth = 0;

  for (gsize i = 0; i < n_words * STEPS_PER_WORD + lane->n_recent_steps; i++)
    {
      guint64 word =
          i / STEPS_PER_WORD < n_words ? history[i / STEPS_PER_WORD] : lane->recent_steps;
      DeferredStep recovered = { .step = (word >> (i % STEPS_PER_WORD * STEP_BITS)) %
                                         (1 << STEP_BITS) };
      const MgTrackBuilder *track;
      const MgState *states;

      depth = count_survivors (recovered.step, depth);
      track = &lane->tracks[depth];
      states = track->states.data;
      if (opens (recovered.step))
        {
          gsize index = n_opened[depth++]++;

          recovered.time = mg_state_get_start (&states[index]);
          recovered.value = mg_state_get_value (&states[index]);
          if (index < MG_LENGTH (&track->fields, MgFields))
            recovered.fields = ((const MgFields *) track->fields.data)[index];
        }
      else
        {
          recovered.time = mg_state_get_end (&states[n_opened[depth] - 1]);
        }
      MG_APPEND (lane->store, &lane->records, DeferredStep) = recovered;
    }

  mg_state_stack_clear (lane);
  lane->deferred = TRUE;
}

G_NO_INLINE static void
defer_step (MgLaneBuilder *lane, DeferredStep step)
{
  if (!lane->deferred)
    recover_steps (lane);
  if (lane->records.size > 0 &&
      step.time <
          ((DeferredStep *) lane->records.data)[MG_LENGTH (&lane->records, DeferredStep) - 1].time)
    mg_lane_builder_note_disorder (lane, step.line);
  MG_APPEND (lane->store, &lane->records, DeferredStep) = step;
  lane->last_time = MAX (lane->last_time, step.time);
}

G_ALWAYS_INLINE static inline void
add_step (MgLaneBuilder *self, MgStep step, MgTime time, guint32 value, MgFields fields,
          guint64 line)
{
  self->last_line = line;

  /* A step that closes nothing may yet turn out to follow a step that is still to come. */
  if (G_UNLIKELY (self->deferred || time < self->last_time || (self->depth == 0 && !opens (step))))
    {
      defer_step (self, (DeferredStep){ time, fields, line, value, step });
      return;
    }

  if (!take_step (self, step, time, value, fields))
    return;
  self->last_time = time;
  self->recent_steps |= (guint64) step << (self->n_recent_steps * STEP_BITS);
  if (++self->n_recent_steps == STEPS_PER_WORD)
    {
      MG_APPEND (self->store, &self->history, guint64) = self->recent_steps;
      self->recent_steps = self->n_recent_steps = 0;
    }
}

void
mg_lane_builder_step (MgLaneBuilder *self, MgStep step, MgTime time, guint32 value, MgFields fields,
                      guint64 line)
{
  add_step (self, step, time, value, fields, line);
}

void
mg_lane_builder_step_all (const MgLaneStep *steps, gsize n)
{
  for (const MgLaneStep *step = steps; step < steps + n; step++)
    __builtin_prefetch (step->lane, 1);
  for (const MgLaneStep *step = steps; step < steps + n; step++)
    {
      const MgLaneBuilder *lane = step->lane;
      const MgColumn *states;

      if (G_UNLIKELY (lane->n_tracks == 0))
        continue;
      states = &lane->tracks[lane->depth - (lane->depth > 0)].states;
      __builtin_prefetch ((const char *) states->data + states->size - 1, 1);
    }

  for (const MgLaneStep *step = steps; step < steps + n; step++)
    add_step (step->lane, step->step, step->time, step->value, step->fields, step->line);
}

void
mg_state_stack_coarsen (MgLaneBuilder *lane)
{
  DeferredStep *steps = lane->records.data;

  for (gsize i = 0; i < MG_LENGTH (&lane->records, DeferredStep); i++)
    steps[i].time = mg_builder_coarsen_time (lane->builder, steps[i].time);

  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    {
      MgState *states = lane->tracks[depth].states.data;

      for (gsize i = 0; i < MG_LENGTH (&lane->tracks[depth].states, MgState); i++)
        states[i] = mg_builder_coarsen_state (lane->builder, &states[i]);
    }
}

void
mg_state_stack_finish (MgLaneBuilder *lane, MgTime end, gboolean end_is_known)
{
  const DeferredStep *steps = lane->records.data;

  mg_column_sort (&lane->records, sizeof (DeferredStep), NULL);
  for (gsize i = 0; i < MG_LENGTH (&lane->records, DeferredStep); i++)
    if (lane->depth > 0 || opens (steps[i].step))
      take_step (lane, steps[i].step, steps[i].time, steps[i].value, steps[i].fields);
    else if (steps[i].step == MG_STEP_POP)
      mg_builder_note (lane->builder, MG_REPAIR_END_WITHOUT_BEGIN, steps[i].line, NULL);
  mg_store_discard (lane->store, &lane->records);

  /* A state that was set needs no end, and the end of a container closes all of its states. */
  for (guint32 depth = lane->outermost_was_set; depth < lane->depth && !end_is_known; depth++)
    mg_builder_note (lane->builder, MG_REPAIR_BEGIN_WITHOUT_END, lane->last_line, NULL);
  close_down_to (lane, 0, end);
}
