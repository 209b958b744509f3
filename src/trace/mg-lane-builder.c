/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

void
mg_lane_builder_free (MgLaneBuilder *self)
{
  mg_state_stack_clear (self);
  mg_store_discard (self->store, &self->records);
  mg_store_discard (self->store, &self->intervals);
  g_free (self);
}

void
mg_lane_builder_expect_disorder (MgLaneBuilder *self)
{
  self->expects_disorder = TRUE;
}

void
mg_lane_builder_expect_overlap (MgLaneBuilder *self)
{
  self->expects_overlap = TRUE;
}

void
mg_lane_builder_note_disorder (MgLaneBuilder *self, guint64 line)
{
  if (!self->expects_disorder)
    mg_builder_note (self->builder, MG_REPAIR_UNSORTED, line, NULL);
}

void
mg_lane_builder_add_event (MgLaneBuilder *self, MgTime time, guint32 value, MgFields fields,
                           guint64 line)
{
  if (time < self->last_time)
    mg_lane_builder_note_disorder (self, line);
  self->last_time = MAX (self->last_time, time);
  self->last_line = line;
  MG_APPEND (self->store, &self->records, MgEvent) = (MgEvent){ time, fields, value };
}

void
mg_lane_builder_coarsen (MgLaneBuilder *self)
{
  MgEvent *events = self->records.data;

  self->last_time = mg_builder_coarsen_time (self->builder, self->last_time);
  self->last_set_time = mg_builder_coarsen_time (self->builder, self->last_set_time);
  self->last_interval_end = mg_builder_coarsen_time (self->builder, self->last_interval_end);

  if (self->kind == MG_KIND_STATE)
    {
      mg_state_stack_coarsen (self);
      mg_nesting_coarsen (self);
    }
  else if (self->kind == MG_KIND_VARIABLE)
    {
      mg_variable_builder_coarsen (self);
    }
  else
    {
      for (gsize i = 0; i < MG_LENGTH (&self->records, MgEvent); i++)
        events[i].time = mg_builder_coarsen_time (self->builder, events[i].time);
    }
}

static void
finish_states (MgLaneBuilder *self, MgLane *lane)
{
  MgColumn tracks = { 0 };

  for (guint32 depth = 0; depth < self->n_tracks; depth++)
    {
      MgTrackBuilder *track = &self->tracks[depth];
      gsize n_states = MG_LENGTH (&track->states, MgState);

      while (track->fields.size > 0 && MG_LENGTH (&track->fields, MgFields) < n_states)
        MG_APPEND (self->store, &track->fields, MgFields) = 0;
      MG_APPEND (self->store, &tracks, MgTrack) = (MgTrack){
        mg_store_keep (self->store, &track->states),
        mg_store_keep (self->store, &track->fields),
        n_states,
      };
      lane->n_records += n_states;
    }

  lane->n_tracks = self->n_tracks;
  lane->tracks = mg_store_keep (self->store, &tracks);
  mg_state_stack_clear (self);
  if (lane->n_tracks > 0)
    {
      lane->start = mg_state_get_start (&lane->tracks->states[0]);
      lane->end = mg_state_get_end (&lane->tracks->states[lane->tracks->n_states - 1]);
    }
}

void
mg_lane_builder_finish (MgLaneBuilder *self, MgTime end, gboolean end_is_known, MgLane *lane)
{
  *lane = (MgLane){ .type = self->type, .kind = self->kind };

  if (self->kind == MG_KIND_STATE)
    {
      mg_state_stack_finish (self, end, end_is_known);
      mg_nesting_finish (self);
      finish_states (self, lane);
    }
  else if (self->kind == MG_KIND_EVENT && self->records.size > 0)
    {
      mg_column_sort (&self->records, sizeof (MgEvent), NULL);
      lane->n_records = MG_LENGTH (&self->records, MgEvent);
      lane->events = mg_store_keep (self->store, &self->records);
      lane->start = lane->events[0].time;
      lane->end = self->last_time;
    }
  else if (self->records.size > 0)
    {
      mg_variable_builder_finish (self);
      lane->n_records = MG_LENGTH (&self->records, MgSample);
      lane->samples = mg_store_keep (self->store, &self->records);
      lane->start = lane->samples[0].time;
      lane->end = end;
    }
}
