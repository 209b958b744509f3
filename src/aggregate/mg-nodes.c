/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-nodes.h"

#include "aggregate/mg-kernels.h"
#include "util/mg-memory.h"
#include "util/mg-parallel.h"

#include <math.h>

typedef struct
{
  MgNodes *nodes;
  guint first;
  guint n_values;
  guint32 *row_of_value; /* n_values for each worker: 1 + the row, or 0 */
  MgProgress *progress;
} Summing;

/* For each node, the index that follows its subtree. */
static guint32 *
find_ends (const MgHierarchy *hierarchy)
{
  guint32 *ends = g_new0 (guint32, hierarchy->n_nodes);

  for (guint id = hierarchy->n_nodes; id-- > 0;)
    {
      ends[id] = MAX (ends[id], id + 1);
      if (id > 0)
        ends[hierarchy->parents[id]] = MAX (ends[hierarchy->parents[id]], ends[id]);
    }
  return ends;
}

static void
add_children (MgNodes *self, guint index, const guint32 *ends)
{
  MgNode *node = &self->nodes[index];
  guint id = node->id;

  self->node_of_id[id] = index;
  while (id + 1 < ends[id] && ends[id + 1] == ends[id])
    self->node_of_id[++id] = index;

  node->first_child = self->n_nodes;
  for (guint child = id + 1; child < ends[id]; child = ends[child], node->n_children++)
    self->nodes[self->n_nodes++] = (MgNode){ .id = child, .parent = index };
}

MgNodes *
mg_nodes_new (const MgMatrix *matrix, const MgHierarchy *hierarchy)
{
  static const MgHierarchy lone_leaf = { .n_nodes = 1 };
  const MgHierarchy *tree = hierarchy != NULL ? hierarchy : &lone_leaf;
  g_autofree guint32 *ends = find_ends (tree);
  MgNodes *self = g_new0 (MgNodes, 1);

  self->n_slices = matrix->n_slices;
  self->n_ids = tree->n_nodes;
  self->nodes = g_new0 (MgNode, self->n_ids);
  self->node_of_id = g_new (guint32, self->n_ids);
  self->depth_starts = g_new0 (guint32, self->n_ids + 1);
  self->n_nodes = 1;

  for (guint index = 0; index < self->n_nodes; index++)
    {
      if (index == self->depth_starts[self->n_depths])
        self->depth_starts[++self->n_depths] = self->n_nodes;
      add_children (self, index, ends);
    }

  for (guint index = self->n_nodes; index-- > 0;)
    {
      MgNode *node = &self->nodes[index];

      node->n_leaves += node->n_children == 0;
      if (index > 0)
        self->nodes[node->parent].n_leaves += node->n_leaves;
    }
  return self;
}

void
mg_nodes_free (MgNodes *self)
{
  for (MgNode *node = self->nodes; node < self->nodes + self->n_nodes; node++)
    if (node->n_children > 0)
      {
        g_free ((guint32 *) node->values);
        g_free ((double *) node->cells);
        g_free (node->cell_bits);
        g_free (node->mixed);
      }
  g_free (self->nodes);
  g_free (self->node_of_id);
  g_free (self->depth_starts);
  g_free (self);
}

static void
fill_leaves (MgNodes *self, const MgMatrix *matrix)
{
  gsize row = 0;

  for (guint id = 0, leaf = 0; id < self->n_ids; id++)
    {
      MgNode *node = &self->nodes[self->node_of_id[id]];

      if (node->id != id || node->n_children > 0)
        continue;
      for (; row < matrix->n_rows && matrix->row_leaves[row] == leaf; row++)
        if (node->n_rows++ == 0)
          {
            node->values = matrix->row_values + row;
            node->cells = mg_matrix_get_row (matrix, row);
          }
      leaf++;
    }
}

static void
gather_values (MgNode *node, const MgNode *children, guint32 *row_of_value)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (const MgNode *child = children; child < children + node->n_children; child++)
    for (gsize row = 0; row < child->n_rows; row++)
      if (row_of_value[child->values[row]] == 0)
        row_of_value[child->values[row]] = g_array_append_val (values, child->values[row])->len;

  node->n_rows = values->len;
  node->values = (guint32 *) (gpointer) g_array_free (values, FALSE);
}

static void
add_child (MgNode *node, const MgNode *child, guint n_slices, const guint32 *row_of_value,
           double *unused)
{
  const MgKernels *kernels = mg_kernels_get ();

  for (gsize row = 0; row < child->n_rows; row++)
    {
      const double *cells = mg_node_get_row (child, n_slices, row);
      double *sums =
          (double *) mg_node_get_row (node, n_slices, row_of_value[child->values[row]] - 1);

      kernels->add_row (cells, n_slices, sums, child->n_children > 0 ? unused : node->cell_bits,
                        unused + n_slices);
    }

  for (guint t = 0; child->n_children > 0 && t < n_slices; t++)
    {
      node->cell_bits[t] += child->cell_bits[t];
      node->mixed[t] |= child->mixed[t];
    }
}

/* A child that lacks a row is found out too, since another is then above the mean. */
static void
compare_child (MgNode *node, const MgNode *child, guint n_slices, const guint32 *row_of_value)
{
  double share = (double) child->n_leaves / node->n_leaves;

  for (gsize row = 0; row < child->n_rows && memchr (node->mixed, 0, n_slices) != NULL; row++)
    {
      const double *cells = mg_node_get_row (child, n_slices, row);
      const double *sums = mg_node_get_row (node, n_slices, row_of_value[child->values[row]] - 1);

      for (guint t = 0; t < n_slices; t++)
        node->mixed[t] |=
            fabs (cells[t] - share * sums[t]) > MG_SAME_CELL * (cells[t] + share * sums[t]);
    }
}

/* @scratch holds three rows. */
static double
measure_spread (const MgNode *node, guint n_slices, double *scratch)
{
  double *sums = scratch, *bits = sums + n_slices;
  double log_leaves = log2 (node->n_leaves), spread = 0;

  memset (scratch, 0, 2 * sizeof (double) * n_slices);
  for (gsize row = 0; row < node->n_rows; row++)
    mg_kernels_get ()->add_row (mg_node_get_row (node, n_slices, row), n_slices, sums, bits,
                                bits + n_slices);
  for (guint t = 0; t < n_slices; t++)
    spread += node->cell_bits[t] - bits[t] + sums[t] * log_leaves;
  return MAX (spread, 0);
}

static void
sum_children (gsize index, guint worker, gpointer data)
{
  Summing *summing = data;
  guint n_slices = summing->nodes->n_slices;
  MgNode *node = &summing->nodes->nodes[summing->first + index];
  const MgNode *children = &summing->nodes->nodes[node->first_child];
  guint32 *row_of_value = summing->row_of_value + (gsize) worker * summing->n_values;
  g_autofree double *scratch = NULL;

  if (node->n_children == 0 || mg_progress_is_cancelled (summing->progress))
    return;

  scratch = g_new0 (double, 3 * (gsize) n_slices);
  gather_values (node, children, row_of_value);
  node->cells = mg_memory_new_table (node->n_rows * n_slices, sizeof (double));
  node->cell_bits = g_new0 (double, n_slices);
  node->mixed = g_new0 (guint8, n_slices);
  for (guint i = 0; i < node->n_children; i++)
    add_child (node, &children[i], n_slices, row_of_value, scratch);
  for (guint i = 0; i < node->n_children; i++)
    compare_child (node, &children[i], n_slices, row_of_value);
  node->spread = measure_spread (node, n_slices, scratch);
  for (gsize row = 0; row < node->n_rows; row++)
    row_of_value[node->values[row]] = 0;
}

gboolean
mg_nodes_fill (MgNodes *self, const MgMatrix *matrix, gboolean by_leaf, MgProgress *progress,
               GError **error)
{
  guint n_workers = mg_parallel_get_n_threads ();
  g_autofree guint32 *row_of_value = NULL;

  if (!by_leaf)
    {
      self->nodes->n_rows = matrix->n_rows;
      self->nodes->cells = matrix->cells;
      return TRUE;
    }

  fill_leaves (self, matrix);
  row_of_value = g_new0 (guint32, (gsize) n_workers * MAX (matrix->n_values, 1));
  for (guint depth = self->n_depths - 1; depth-- > 0;)
    {
      Summing summing = { self, self->depth_starts[depth], matrix->n_values, row_of_value,
                          progress };

      mg_parallel_for (self->depth_starts[depth + 1] - summing.first, n_workers, sum_children,
                       &summing);
    }
  return mg_progress_check (progress, error);
}
