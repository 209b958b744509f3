/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-model.h"

#define MG_GROUP_TRACE "trace"
#define MG_GROUP_AUTO "auto"
#define MG_GROUP_SIMILARITY "similarity"

/* Whether @group, which may be NULL, is none of those names. */
gboolean mg_group_is_file (const char *group);

/* Nodes are numbered depth first from the root, 0, as containers are: a node's first child is the
 * next node, and the sibling after a child is that child's subtree_end. */
typedef struct
{
  const char *name;
  guint32 container; /* MG_NONE for a node that grouping added */
  guint32 parent;    /* MG_NONE for the root */
  guint32 subtree_end;
  guint32 depth;
  guint32 first_row; /* the producers below it are rows first_row to first_row + n_rows - 1 */
  guint32 n_rows;
} MgProducerNode;

/* The producers of a selection, as the leaves of a tree. A container with both records and
 * children has an inner node and a leaf. In a folded tree, a leaf may hold several rows. */
typedef struct
{
  MgSelection *selection;
  MgProducerNode *nodes;
  guint32 n_nodes;
  guint32 max_depth;
  guint32 *rows; /* from top to bottom, each an index into the selection's producers */
  guint32 n_rows;

  /*< private >*/
  GStringChunk *names;
} MgProducerTree;

/* @group is one of the names above, a file, or NULL for MG_GROUP_AUTO. Only MG_GROUP_SIMILARITY
 * looks at the model's cells. */
MgProducerTree *mg_producer_tree_new (const MgModel *model, const char *group, MgProgress *progress,
                                      GError **error);
/* The same tree without the nodes below @depth. */
MgProducerTree *mg_producer_tree_new_folded (MgProducerTree *tree, guint depth);
MgProducerTree *mg_producer_tree_ref (MgProducerTree *self);
void mg_producer_tree_unref (MgProducerTree *self);

/* A container's own path; for an added node, its name after the path of what holds it. */
char *mg_producer_tree_dup_path (const MgProducerTree *self, guint32 node);

static inline guint32
mg_producer_tree_get_container (const MgProducerTree *self, guint32 row)
{
  return self->selection->producers[self->rows[row]];
}

/* The producers of some rows, as a set that a request can take. */
MgProducerSet *mg_producer_tree_dup_set (const MgProducerTree *self, guint32 first_row,
                                         guint32 n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgProducerTree, mg_producer_tree_unref)
