/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Borrowed arrays: one row for each (leaf, value) series that occurs, in rising order of leaf.
 * Cells are finite and never negative. A leaf may have no row. */
typedef struct
{
  guint n_leaves;
  guint n_values;
  guint n_slices;
  gsize n_rows;
  const guint32 *row_leaves;
  const guint32 *row_values;
  const double *cells; /* n_rows x n_slices */
} MgMatrix;

/* A borrowed tree in preorder. Node 0 is the root, whose parent is not read. The nodes with no
 * child, in this order, are the matrix's leaves. */
typedef struct
{
  guint n_nodes;
  const guint32 *parents;
} MgHierarchy;

static inline const double *
mg_matrix_get_row (const MgMatrix *self, gsize row)
{
  return self->cells + row * self->n_slices;
}
