/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/details/mg-query.h"

#include <string.h>

#include "model/mg-pieces.h"
#include "util/mg-parallel.h"

#define BATCH_SIZE 256
#define LINKS_PER_JOB 65536

/* It has one of the two functions. */
typedef struct
{
  MgVisitFunc take_instances;
  MgSpanFunc take_spans;
  gpointer data;
} Visitor;

typedef struct
{
  Visitor visitor;
  guint worker;
  guint length;
  MgInstance instances[BATCH_SIZE];
} Batch;

typedef struct
{
  const MgLink *links;
  gsize n_links;
} LinkRun;

typedef struct
{
  const MgQuery *query;
  GArray *runs;
  Visitor visitor;
  MgProgress *progress;
} Visit;

/* SimGrid describes its network with links of no length, all at time 0. */
static gboolean
is_topology (const MgTrace *trace, const MgType *type)
{
  return type->kind == MG_KIND_LINK && type->n_records > 0 && type->shortest_link == 0 &&
         type->longest_link == 0 && type->links[type->n_records - 1].start == trace->start &&
         mg_clock_to_units (&trace->clock, trace->start) == 0;
}

MgQuery *
mg_query_new (const MgSelection *selection)
{
  MgTrace *trace = selection->trace;
  MgQuery *self = g_new (MgQuery, 1);
  gboolean is_narrowed[MG_N_KINDS] = { FALSE };

  *self = (MgQuery){
    .trace = mg_trace_ref (trace),
    .types = g_new (guint8, trace->n_types),
    .values = g_new (guint8, trace->n_values),
    .containers = g_memdup2 (selection->containers, trace->n_containers),
    .start = trace->start,
    .end = trace->end,
    .shortest = G_MININT64,
    .longest = G_MAXINT64,
  };
  for (guint32 t = 0; t < trace->n_types; t++)
    is_narrowed[trace->types[t].kind] |= selection->named[t];
  for (guint32 t = 0; t < trace->n_types; t++)
    self->types[t] = (selection->named[t] || !is_narrowed[trace->types[t].kind]) &&
                     !is_topology (trace, &trace->types[t]);
  for (guint32 v = 0; v < trace->n_values; v++)
    self->values[v] = self->types[trace->values[v].type];
  return self;
}

void
mg_query_free (MgQuery *self)
{
  mg_trace_unref (self->trace);
  g_free (self->types);
  g_free (self->values);
  g_free (self->containers);
  g_free (self);
}

void
mg_query_keep_rows (MgQuery *self, const MgProducerTree *tree, guint first_row, guint n_rows)
{
  if (n_rows == 0 || n_rows >= tree->n_rows)
    return;

  memset (self->containers, FALSE, self->trace->n_containers);
  for (guint row = first_row; row < first_row + n_rows; row++)
    self->containers[mg_producer_tree_get_container (tree, row)] = TRUE;
}

void
mg_query_drop_kind (MgQuery *self, MgKind kind)
{
  const MgTrace *trace = self->trace;

  for (guint32 t = 0; t < trace->n_types; t++)
    self->types[t] &= trace->types[t].kind != kind;
  for (guint32 v = 0; v < trace->n_values; v++)
    self->values[v] &= self->types[trace->values[v].type];
}

typedef enum
{
  LIKENESS_NONE,
  LIKENESS_PARTIAL,
  LIKENESS_EXACT,
} Likeness;

static Likeness
liken (const char *name, const char *text, const char *folded_text)
{
  g_autofree char *folded = NULL;

  if (g_str_equal (name, text))
    return LIKENESS_EXACT;
  folded = g_utf8_casefold (name, -1);
  return strstr (folded, folded_text) != NULL ? LIKENESS_PARTIAL : LIKENESS_NONE;
}

gboolean
mg_query_keep_named (MgQuery *self, const char *text)
{
  const MgTrace *trace = self->trace;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);
  Likeness best = LIKENESS_NONE;

  for (guint32 v = 0; v < trace->n_values; v++)
    {
      const MgValue *value = &trace->values[v];
      const MgType *type = &trace->types[value->type];
      Likeness own = LIKENESS_NONE;
      Likeness inherited = LIKENESS_NONE;

      if (self->values[v] && value->n_records > 0 && type->kind != MG_KIND_VARIABLE)
        {
          own = liken (value->name, text, folded);
          if (type->kind == MG_KIND_LINK)
            inherited = liken (type->name, text, folded);
        }
      self->values[v] = MAX (own, inherited);
      best = MAX (best, self->values[v]);
    }
  for (guint32 v = 0; v < trace->n_values; v++)
    self->values[v] = best != LIKENESS_NONE && self->values[v] == best;
  return best != LIKENESS_NONE;
}

static inline MgInstance
make_piece (const MgState *states, gsize index, guint32 lane, guint32 depth)
{
  const MgState *state = &states[index];

  return (MgInstance){
    mg_state_get_start (state),
    mg_state_get_end (state),
    index,
    mg_state_get_value (state),
    lane,
    depth,
  };
}

MgInstance
mg_instance_for_state (const MgTrace *trace, const MgLane *lane, guint32 depth, gsize index)
{
  const MgState *piece = &lane->tracks[depth].states[index];
  MgInstance self = make_piece (lane->tracks[depth].states, index, lane - trace->lanes, depth);

  while (self.end > self.start && (piece = mg_state_find_next_piece (lane, piece)) != NULL)
    self.end = mg_state_get_end (piece);
  return self;
}

MgInstance
mg_instance_for_event (const MgTrace *trace, const MgLane *lane, gsize index)
{
  const MgEvent *event = &lane->events[index];

  return (MgInstance){ event->time, event->time, index, event->value, lane - trace->lanes };
}

MgInstance
mg_instance_for_link (const MgTrace *trace, const MgLink *link)
{
  const MgType *type = &trace->types[trace->values[link->value].type];

  return (MgInstance){ link->start, link->end, link - type->links, link->value, MG_NONE };
}

const MgLink *
mg_instance_get_link (const MgInstance *self, const MgTrace *trace)
{
  if (self->lane != MG_NONE)
    return NULL;
  return &trace->types[trace->values[self->value].type].links[self->index];
}

guint32
mg_instance_get_container (const MgInstance *self, const MgTrace *trace)
{
  if (self->lane == MG_NONE)
    return mg_instance_get_link (self, trace)->from;
  return trace->lanes[self->lane].container;
}

MgFields
mg_instance_get_fields (const MgInstance *self, const MgTrace *trace)
{
  const MgLane *lane;

  if (self->lane == MG_NONE)
    return mg_instance_get_link (self, trace)->fields;
  lane = &trace->lanes[self->lane];
  if (lane->kind == MG_KIND_EVENT)
    return lane->events[self->index].fields;
  return lane->tracks[self->depth].fields != NULL ? lane->tracks[self->depth].fields[self->index]
                                                  : 0;
}

static void
flush_as_spans (const Batch *batch)
{
  MgState spans[BATCH_SIZE];

  for (guint i = 0; i < batch->length; i++)
    {
      const MgInstance *instance = &batch->instances[i];

      spans[i] = mg_state_make (instance->start, instance->end, instance->value, FALSE);
    }
  batch->visitor.take_spans (spans, batch->length, batch->worker, batch->visitor.data);
}

static void
flush (Batch *batch)
{
  const Visitor *visitor = &batch->visitor;

  if (batch->length == 0)
    return;
  if (visitor->take_spans != NULL)
    flush_as_spans (batch);
  else
    visitor->take_instances (batch->instances, batch->length, batch->worker, visitor->data);
  batch->length = 0;
}

/* It is written either way, since a branch on @is_wanted could not be predicted. */
static inline void
offer (Batch *batch, MgInstance instance, gboolean is_wanted)
{
  batch->instances[batch->length] = instance;
  batch->length += is_wanted;
  if (batch->length == BATCH_SIZE)
    flush (batch);
}

/* Only an inner state is ever cut, and it goes on nearer to the outside. */
static gboolean
has_cut_states (const MgLane *lane, MgTime from, MgTime to)
{
  gint64 tails = 0;

  for (const MgTrack *track = lane->tracks; track + 1 < lane->tracks + lane->n_tracks; track++)
    {
      gsize end = MIN (mg_track_find (track, to) + 1, track->n_states);

      for (gsize i = mg_track_find (track, from); i < end; i++)
        tails |= track->states[i].tail;
    }
  return (tails & MG_STATE_CONTINUES) != 0;
}

/* The states that may touch a bound, and those of a lane where some were cut. */
static void
visit_with_care (const MgQuery *self, const MgLane *lane, guint32 depth, gsize first, gsize end,
                 gboolean follows_pieces, Batch *batch)
{
  const MgState *states = lane->tracks[depth].states;

  for (gsize i = first; i < end && mg_state_get_start (&states[i]) <= self->end; i++)
    {
      MgInstance state = make_piece (states, i, lane - self->trace->lanes, depth);

      if (((state.end == self->start || state.start == self->end) && state.start < state.end) ||
          (mg_state_continues (&states[i]) && state.start > self->start))
        continue;
      if (follows_pieces)
        state = mg_instance_for_state (self->trace, lane, depth, i);
      offer (batch, state, mg_query_takes (self, state.value, state.end - state.start));
    }
}

static void
visit_quickly (const MgQuery *query, const MgLane *lane, guint32 depth, gsize first, gsize end,
               Batch *batch)
{
  const MgState *states = lane->tracks[depth].states;
  guint32 lane_id = lane - query->trace->lanes;
  const MgQuery self = *query;

  if (batch->visitor.take_spans != NULL && self.shortest <= 0 && self.longest == G_MAXINT64)
    {
      batch->visitor.take_spans (states + first, end - first, batch->worker, batch->visitor.data);
      return;
    }

  while (first < end)
    {
      gsize stop = MIN (end, first + BATCH_SIZE - batch->length);
      MgInstance *next = batch->instances + batch->length;

      for (; first < stop; first++)
        {
          MgInstance state = make_piece (states, first, lane_id, depth);

          *next = state;
          next += mg_query_takes (&self, state.value, state.end - state.start);
        }
      batch->length = next - batch->instances;
      flush (batch);
    }
}

static void
visit_states (const MgQuery *self, const MgLane *lane, Batch *batch)
{
  gboolean follows_pieces = has_cut_states (lane, self->start, self->end);

  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    {
      const MgTrack *track = &lane->tracks[depth];
      gsize inside = mg_track_find (track, self->start);
      gsize beyond = follows_pieces ? inside : MAX (inside, mg_track_find (track, self->end - 1));

      visit_with_care (self, lane, depth, mg_track_find (track, self->start - 1), inside,
                       follows_pieces, batch);
      visit_quickly (self, lane, depth, inside, beyond, batch);
      visit_with_care (self, lane, depth, beyond, track->n_states,
                       follows_pieces || lane->n_tracks > 1, batch);
    }
}

static void
visit_lane (const MgQuery *self, const MgLane *lane, Batch *batch)
{
  gboolean has_value = FALSE;

  for (guint32 i = 0; i < lane->n_values && !has_value; i++)
    has_value = self->values[lane->values[i]];
  if (!has_value || !self->containers[lane->container])
    return;

  if (lane->kind == MG_KIND_STATE)
    visit_states (self, lane, batch);
  else if (lane->kind == MG_KIND_EVENT)
    for (gsize i = mg_lane_find (lane, self->start);
         i < lane->n_records && lane->events[i].time <= self->end; i++)
      offer (batch, mg_instance_for_event (self->trace, lane, i),
             mg_query_takes (self, lane->events[i].value, 0));
}

static void
begin_batch (Batch *batch, Visitor visitor, guint worker)
{
  batch->visitor = visitor;
  batch->worker = worker;
  batch->length = 0;
}

void
mg_query_visit_lane (const MgQuery *self, const MgLane *lane, MgVisitFunc func, gpointer data)
{
  Batch batch;

  begin_batch (&batch, (Visitor){ .take_instances = func, .data = data }, 0);
  visit_lane (self, lane, &batch);
  flush (&batch);
}

static void
run_job (gsize index, guint worker, gpointer data)
{
  const Visit *visit = data;
  const MgTrace *trace = visit->query->trace;
  Batch batch;

  if (mg_progress_is_cancelled (visit->progress))
    return;

  begin_batch (&batch, visit->visitor, worker);
  if (index < trace->n_lanes)
    visit_lane (visit->query, &trace->lanes[index], &batch);
  else
    {
      const LinkRun *run = &g_array_index (visit->runs, LinkRun, index - trace->n_lanes);

      for (const MgLink *link = run->links; link < run->links + run->n_links; link++)
        offer (&batch, mg_instance_for_link (trace, link),
               mg_query_takes_link (visit->query, link));
    }
  flush (&batch);
}

static gboolean
visit_all (const MgQuery *self, guint n_workers, Visitor visitor, MgProgress *progress,
           GError **error)
{
  const MgTrace *trace = self->trace;
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (LinkRun));
  Visit visit = { self, runs, visitor, progress };

  for (guint32 t = 0; t < trace->n_types; t++)
    {
      const MgType *type = &trace->types[t];
      gsize end;

      if (type->kind != MG_KIND_LINK || !self->types[t])
        continue;
      end = mg_type_find_link (type, self->end + 1);
      for (gsize i = mg_type_find_link (type, self->start); i < end; i += LINKS_PER_JOB)
        g_array_append_vals (runs, &(LinkRun){ type->links + i, MIN (end - i, LINKS_PER_JOB) }, 1);
    }
  mg_parallel_for (trace->n_lanes + runs->len, n_workers, run_job, &visit);
  return mg_progress_check (progress, error);
}

gboolean
mg_query_visit (const MgQuery *self, guint n_workers, MgVisitFunc func, gpointer data,
                MgProgress *progress, GError **error)
{
  return visit_all (self, n_workers, (Visitor){ .take_instances = func, .data = data }, progress,
                    error);
}

gboolean
mg_query_visit_spans (const MgQuery *self, guint n_workers, MgSpanFunc func, gpointer data,
                      MgProgress *progress, GError **error)
{
  return visit_all (self, n_workers, (Visitor){ .take_spans = func, .data = data }, progress,
                    error);
}
