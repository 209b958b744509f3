/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-levels.h"

/* A matrix and a tree that own their arrays, for tests and benchmarks. */
typedef struct
{
  MgMatrix matrix;
  MgHierarchy hierarchy;
  GArray *leaves;
  GArray *values;
  GArray *cells;
  GArray *parents;
} MgTestMatrix;

/* With no rows and no nodes yet. */
MgTestMatrix *mg_test_matrix_new (guint n_leaves, guint n_values, guint n_slices);
void mg_test_matrix_free (MgTestMatrix *self);

/* Returns the row's cells, all zero, which are valid until the next row is added. */
double *mg_test_matrix_add_row (MgTestMatrix *self, guint leaf, guint value);
guint mg_test_matrix_add_node (MgTestMatrix *self, guint parent);
/* A whole tree in which no node has more than @fan_out children. */
void mg_test_matrix_add_tree (MgTestMatrix *self, guint fan_out);

/* A run of three phases, where each cell is off by up to @noise of itself. */
MgTestMatrix *mg_test_matrix_new_run (guint n_leaves, guint n_values, guint n_slices, double noise);

/* In space-time if the matrix has a tree. */
MgProblem *mg_test_matrix_prepare (MgTestMatrix *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgTestMatrix, mg_test_matrix_free)
