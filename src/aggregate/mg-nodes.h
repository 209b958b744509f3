/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-matrix.h"
#include "util/mg-progress.h"

/* A node and its series. Time alone is a single leaf that holds every row. */
typedef struct
{
  guint32 id; /* in the caller's hierarchy */
  guint32 parent;
  guint32 first_child;
  guint32 n_children;
  guint32 n_leaves;
  gsize n_rows;
  const guint32 *values; /* of each row; NULL in time */
  const double *cells;   /* summed over the leaves */

  /* Only where there are children, whose single cells the sums no longer show. */
  double *cell_bits; /* for each slice, the sum of v log2 v */
  guint8 *mixed;     /* for each slice, whether the leaves differ */
  double spread;     /* the loss between the leaves alone, with every slice apart */
} MgNode;

/* The tree in order of depth, so that siblings and cousins lie side by side. A chain of only
 * children is one node. */
typedef struct
{
  guint n_slices;
  guint n_nodes;
  MgNode *nodes;
  guint n_ids;
  guint32 *node_of_id;
  guint n_depths;
  guint32 *depth_starts; /* n_depths + 1 */
} MgNodes;

/* The shape alone, for which only the sizes in @matrix are read. */
MgNodes *mg_nodes_new (const MgMatrix *matrix, const MgHierarchy *hierarchy);
void mg_nodes_free (MgNodes *self);

/* Gives each node its series. */
gboolean mg_nodes_fill (MgNodes *self, const MgMatrix *matrix, gboolean by_leaf,
                        MgProgress *progress, GError **error);

static inline const double *
mg_node_get_row (const MgNode *node, guint n_slices, gsize row)
{
  return node->cells + row * n_slices;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgNodes, mg_nodes_free)
