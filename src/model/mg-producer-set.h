/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* Containers by name, so that a choice outlives its trace. It never changes.
 *
 * A pattern is a name, a path, or failing those a glob for either; it takes the whole subtree.
 * One that starts with "/" is a path only, and one that ends in "/." takes the container alone. */
typedef struct _MgProducerSet MgProducerSet;

MgProducerSet *mg_producer_set_new (const char *const *patterns);
/* The shortest list of paths for @chosen, which has a flag for each container. Only the flags of
 * containers that hold records matter. */
MgProducerSet *mg_producer_set_new_from_flags (const MgTrace *trace, const guint8 *chosen);
MgProducerSet *mg_producer_set_new_from_ids (const MgTrace *trace, const guint32 *containers,
                                             gsize n_containers);
/* Either may be NULL, which adds nothing. */
MgProducerSet *mg_producer_set_new_union (MgProducerSet *a, MgProducerSet *b);
MgProducerSet *mg_producer_set_ref (MgProducerSet *self);
void mg_producer_set_unref (MgProducerSet *self);

const char *const *mg_producer_set_get_patterns (const MgProducerSet *self);
/* Either may be NULL. */
gboolean mg_producer_set_equal (const MgProducerSet *a, const MgProducerSet *b);

/* A flag for each container of @trace; all are set when @self is NULL. A pattern that matches
 * nothing is MG_ERROR_NO_MATCH. */
guint8 *mg_producer_set_match (const MgProducerSet *self, const MgTrace *trace, GError **error);

/* A flag for each container that holds a record of the flagged @types, or of any when that is NULL.
 * A link is held by its sender. */
guint8 *mg_trace_dup_holders (const MgTrace *trace, const guint8 *types);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgProducerSet, mg_producer_set_unref)
