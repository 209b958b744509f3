/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-producer-tree.h"

/* One state, event or message. */
typedef struct
{
  MgTime start;
  MgTime end;  /* of its last piece, for a state that was cut; before @start for a backward link */
  gsize index; /* in its track, its lane or its link type */
  guint32 value;
  guint32 lane; /* MG_NONE for a link */
  guint32 depth;
} MgInstance;

/* Which instances are wanted. */
typedef struct
{
  MgTrace *trace;
  guint8 *types;      /* a flag for each */
  guint8 *values;     /* the same */
  guint8 *containers; /* the same; one end is enough for a link */
  MgTime start;       /* a state must overlap these bounds, and anything else start within them */
  MgTime end;
  MgTime shortest; /* durations, both included */
  MgTime longest;
} MgQuery;

/* All that the chosen producers hold, at any time. Naming types narrows their own kind alone, so
 * that a choice of state types keeps the messages. Links that describe a network are left out. */
MgQuery *mg_query_new (const MgSelection *selection);
void mg_query_free (MgQuery *self);

void mg_query_keep_rows (MgQuery *self, const MgProducerTree *tree, guint first_row, guint n_rows);
void mg_query_drop_kind (MgQuery *self, MgKind kind);
/* Keeps the values and link types named @text or, when there are none, those whose names hold it in
 * either case. Returns whether any is left. */
gboolean mg_query_keep_named (MgQuery *self, const char *text);

static inline gboolean
mg_query_takes (const MgQuery *self, guint32 value, MgTime duration)
{
  return self->values[value] & (duration >= self->shortest) & (duration <= self->longest);
}

/* At any time. */
static inline gboolean
mg_query_takes_link (const MgQuery *self, const MgLink *link)
{
  return mg_query_takes (self, link->value, link->end - link->start) &&
         (self->containers[link->from] || self->containers[link->to]);
}

typedef void (*MgVisitFunc) (const MgInstance *instances, guint n_instances, guint worker,
                             gpointer data);
typedef void (*MgSpanFunc) (const MgState *spans, gsize n_spans, guint worker, gpointer data);

/* Hands over every instance once, in no order, from up to @n_workers threads. */
gboolean mg_query_visit (const MgQuery *self, guint n_workers, MgVisitFunc func, gpointer data,
                         MgProgress *progress, GError **error);
/* The same, for what needs only times and values. Most states are handed over where they lie, so
 * the spans may hold values that the query does not take. */
gboolean mg_query_visit_spans (const MgQuery *self, guint n_workers, MgSpanFunc func, gpointer data,
                               MgProgress *progress, GError **error);
/* Those of one lane, in the calling thread, as worker 0. */
void mg_query_visit_lane (const MgQuery *self, const MgLane *lane, MgVisitFunc func, gpointer data);

/* Piece @index of the states at @depth. */
MgInstance mg_instance_for_state (const MgTrace *trace, const MgLane *lane, guint32 depth,
                                  gsize index);
MgInstance mg_instance_for_event (const MgTrace *trace, const MgLane *lane, gsize index);
MgInstance mg_instance_for_link (const MgTrace *trace, const MgLink *link);

/* NULL for a state or an event. */
const MgLink *mg_instance_get_link (const MgInstance *self, const MgTrace *trace);
/* A link's is its sender. */
guint32 mg_instance_get_container (const MgInstance *self, const MgTrace *trace);
MgFields mg_instance_get_fields (const MgInstance *self, const MgTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgQuery, mg_query_free)
