/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

#include "trace/mg-meter-private.h"
#include "util/mg-memory.h"
#include "util/mg-parallel.h"

typedef struct
{
  MgMeter *meter;
  guint64 *counts; /* for each value, 1 + its records in the lane at hand; 0 if it is absent */
} Scratch;

typedef struct
{
  MgBuilder *builder;
  MgProgress *progress;
  MgTime last_time; /* of any record or container */
  Scratch *scratch;
} Finishing;

static MgTime
get_last_time (const MgLaneBuilder *lane)
{
  return MAX (lane->last_time, lane->last_interval_end);
}

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  const MgLaneBuilder *x = *(MgLaneBuilder *const *) a;
  const MgLaneBuilder *y = *(MgLaneBuilder *const *) b;

  if (x->container != y->container)
    return x->container < y->container ? -1 : 1;
  return x->type < y->type ? -1 : 1;
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer data)
{
  return *(const guint32 *) a < *(const guint32 *) b ? -1 : 1;
}

/* Lets containers inherit their parent's end, and outlast their records. Those that never end keep
 * MG_NO_TIME. Returns the last time of all. */
static MgTime
settle_ends (MgBuilder *self)
{
  MgContainer *containers = self->trace->containers;
  MgTime last_time = self->trace->end;

  for (guint i = 0; i < self->lanes->len; i++)
    {
      const MgLaneBuilder *lane = g_ptr_array_index (self->lanes, i);
      MgTime end = containers[lane->container].end;

      last_time = MAX (last_time, get_last_time (lane));
      if (end != MG_NO_TIME && get_last_time (lane) > end)
        mg_builder_note (self, MG_REPAIR_LATE_USE, lane->last_line,
                         containers[lane->container].name);
    }

  for (guint32 i = 0; i < self->trace->n_containers; i++)
    {
      last_time = MAX (last_time, MAX (containers[i].start, containers[i].end));
      if (i != MG_ROOT && containers[i].end == MG_NO_TIME)
        containers[i].end = containers[containers[i].parent].end;
    }

  for (guint i = 0; i < self->lanes->len; i++)
    {
      const MgLaneBuilder *lane = g_ptr_array_index (self->lanes, i);
      MgContainer *container = &containers[lane->container];

      if (container->end != MG_NO_TIME)
        container->end = MAX (container->end, get_last_time (lane));
    }
  return last_time == MG_NO_TIME ? 0 : last_time;
}

static inline void
count_value (MgStore *store, MgColumn *values, guint64 *counts, guint32 value, guint64 n)
{
  if (G_UNLIKELY (counts[value] == 0))
    {
      MG_APPEND (store, values, guint32) = value;
      counts[value] = 1;
    }
  counts[value] += n;
}

/* Lists the values that occur in @lane, and adds its records to theirs. */
static void
list_values (MgTrace *trace, MgLane *lane, guint64 *counts)
{
  MgColumn values = { 0 };

  if (lane->kind == MG_KIND_VARIABLE)
    count_value (trace->store, &values, counts, trace->types[lane->type].value, lane->n_records);
  for (gsize i = 0; lane->kind == MG_KIND_EVENT && i < lane->n_records; i++)
    count_value (trace->store, &values, counts, lane->events[i].value, 1);
  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    {
      MgTrack track = lane->tracks[depth];

      for (const MgState *state = track.states; state < track.states + track.n_states; state++)
        count_value (trace->store, &values, counts, mg_state_get_value (state),
                     !mg_state_continues (state));
    }

  lane->n_values = MG_LENGTH (&values, guint32);
  mg_column_sort (&values, sizeof (guint32), compare_ids);
  lane->values = mg_store_keep (trace->store, &values);

  for (guint32 i = 0; i < lane->n_values; i++)
    {
      guint32 value = lane->values[i];

      __atomic_fetch_add (&trace->values[value].n_records, counts[value] - 1, __ATOMIC_RELAXED);
      counts[value] = 0;
    }
}

static void
finish_lane (gsize index, guint worker, gpointer data)
{
  Finishing *self = data;
  MgTrace *trace = self->builder->trace;
  MgLaneBuilder *lane_builder = g_ptr_array_index (self->builder->lanes, index);
  MgTime end = trace->containers[lane_builder->container].end;
  Scratch *scratch = &self->scratch[worker];
  MgLane *lane = &trace->lanes[index];

  if (mg_progress_is_cancelled (self->progress))
    return;
  if (scratch->meter == NULL)
    *scratch =
        (Scratch){ mg_meter_new (trace), mg_memory_new_table (trace->n_values, sizeof (guint64)) };

  mg_lane_builder_finish (lane_builder,
                          MIN (end != MG_NO_TIME ? end : self->last_time, MG_TIME_LIMIT),
                          end != MG_NO_TIME, lane);
  lane->container = lane_builder->container;
  list_values (trace, lane, scratch->counts);
  if (lane->kind == MG_KIND_STATE)
    mg_meter_add_checkpoints (scratch->meter, lane, trace->store);
  mg_progress_advance (self->progress, 1);
}

static void
finish_lanes (MgBuilder *self, MgTime last_time, MgProgress *progress)
{
  guint n_workers = mg_parallel_get_n_threads ();
  g_autofree Scratch *scratch = g_new0 (Scratch, n_workers);
  Finishing finishing = { self, progress, last_time, scratch };
  MgTrace *trace = self->trace;

  trace->lanes = g_new0 (MgLane, self->lanes->len);
  mg_parallel_for (self->lanes->len, n_workers, finish_lane, &finishing);
  for (guint i = 0; i < n_workers; i++)
    {
      g_clear_pointer (&scratch[i].meter, mg_meter_free);
      g_free (scratch[i].counts);
    }

  for (guint i = 0; i < self->lanes->len; i++)
    {
      const MgLane *lane = &trace->lanes[i];
      MgContainer *container = &trace->containers[lane->container];

      if (lane->n_records == 0)
        continue;
      if (container->n_lanes++ == 0)
        container->first_lane = trace->n_lanes;
      if (container->start != MG_NO_TIME)
        container->start = MIN (container->start, lane->start);
      trace->start = MIN (trace->start, lane->start);
      trace->end = MAX (trace->end, lane->end);
      trace->lanes[trace->n_lanes++] = *lane;
    }
}

/* Fills in the times that are still unknown, and the counts. */
static void
sum_up (MgTrace *trace, MgTime last_time)
{
  MgTime first_time;

  if (trace->start > trace->end)
    trace->start = trace->end = 0;
  first_time = MIN (trace->start, last_time);
  for (guint32 i = 0; i < trace->n_containers; i++)
    if (trace->containers[i].start != MG_NO_TIME)
      first_time = MIN (first_time, trace->containers[i].start);

  for (guint32 i = 0; i < trace->n_containers; i++)
    {
      MgContainer *container = &trace->containers[i];

      if (container->start == MG_NO_TIME)
        container->start = i == MG_ROOT ? first_time : trace->containers[container->parent].start;
      container->end =
          MAX (container->start, container->end != MG_NO_TIME ? container->end : last_time);
    }

  for (guint32 i = 0; i < trace->n_values; i++)
    {
      MgType *type = &trace->types[trace->values[i].type];

      type->n_records += trace->values[i].n_records;
      trace->n_records[type->kind] += trace->values[i].n_records;
    }
}

MgTrace *
mg_builder_finish (MgBuilder *self, MgProgress *progress, GError **error)
{
  MgTrace *trace = self->trace;
  g_autofree guint32 *new_ids = NULL;
  MgTime last_time;

  mg_progress_begin (progress, N_ ("Indexing"), self->lanes->len);
  mg_builder_set_share_read (self, 0);
  if (!mg_builder_check (self, error))
    return NULL;
  new_ids = mg_container_order_apply (self);
  if (!mg_builder_check (self, error))
    return NULL;

  trace->n_types = self->types->len;
  trace->types = g_array_steal (self->types, NULL);
  trace->n_values = self->values->len;
  trace->values = g_array_steal (self->values, NULL);
  trace->field_text_size = self->field_text.size;
  trace->field_text = mg_store_keep (trace->store, &self->field_text);
  trace->start = G_MAXINT64;
  trace->end = MG_NO_TIME;

  for (guint32 i = 0; i < trace->n_types; i++)
    mg_link_builder_finish (&g_array_index (self->link_builders, MgLinkBuilder, i), self, new_ids,
                            &trace->types[i]);

  for (guint i = 0; i < self->lanes->len; i++)
    {
      MgLaneBuilder *lane = g_ptr_array_index (self->lanes, i);

      lane->container = new_ids[lane->container];
    }
  g_ptr_array_sort (self->lanes, compare_lanes);
  last_time = settle_ends (self);
  finish_lanes (self, last_time, progress);
  sum_up (trace, last_time);

  if (!mg_progress_check (progress, error) || !mg_builder_check (self, error))
    return NULL;
  return mg_trace_ref (trace);
}
