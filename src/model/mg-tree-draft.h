/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-producer-tree.h"

/* A producer tree while it is being arranged. It starts with the root, 0; children keep the order
 * in which they are added. */
typedef struct _MgTreeDraft MgTreeDraft;

MgTreeDraft *mg_tree_draft_new (MgSelection *selection);
void mg_tree_draft_free (MgTreeDraft *self);

/* Each such node must come to have a producer below it. @name is copied. */
guint32 mg_tree_draft_add_group (MgTreeDraft *self, guint32 parent, const char *name);
void mg_tree_draft_add_producer (MgTreeDraft *self, guint32 parent, guint32 producer);

/* Ways to add every producer. */
void mg_tree_draft_follow_trace (MgTreeDraft *self);
gboolean mg_tree_draft_cluster (MgTreeDraft *self, const MgModel *model, MgProgress *progress,
                                GError **error);
gboolean mg_tree_draft_follow_file (MgTreeDraft *self, const MgSelection *selection,
                                    const char *path, GError **error);

/* Puts runs of children under added nodes wherever a node has too many. */
void mg_tree_draft_bundle (MgTreeDraft *self);

/* Gives the tree; the draft can then only be freed. */
MgProducerTree *mg_tree_draft_finish (MgTreeDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgTreeDraft, mg_tree_draft_free)
