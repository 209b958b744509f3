/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-pose.h"

#include "util/mg-memory.h"

/* A matrix and a hierarchy, with the arrays that they borrow. */
typedef struct
{
  MgMatrix matrix;
  MgHierarchy hierarchy;
  guint32 *row_leaves;
  guint32 *row_values;
  guint32 *parents;
  gsize *series_rows;   /* for each series of the model, the row that it goes to */
  guint32 *leaf_sizes;  /* in producers */
  gboolean is_in_order; /* series i is row i, and alone there */
  MgModel *model;       /* when the matrix borrows its cells */
  double *cells;        /* when it does not */
} Pose;

static void
pose_free (gpointer data)
{
  Pose *self = data;

  g_free (self->row_leaves);
  g_free (self->row_values);
  g_free (self->parents);
  g_free (self->series_rows);
  g_free (self->leaf_sizes);
  g_clear_pointer (&self->model, mg_model_unref);
  g_free (self->cells);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pose, pose_free)

/* @last_rows has, for each value of the matrix, one more than the last row that it was given. */
static void
add_leaf (Pose *self, const MgModel *model, const guint32 *producers, guint32 n_producers,
          gsize *last_rows)
{
  MgMatrix *matrix = &self->matrix;
  gsize first_row = matrix->n_rows;

  for (const guint32 *p = producers; p < producers + n_producers; p++)
    for (gsize i = model->first_series[*p]; i < model->first_series[*p + 1]; i++)
      {
        guint32 value = model->series[i].value + (model->series[i].negative ? model->n_values : 0);

        if (last_rows[value] <= first_row)
          {
            self->row_leaves[matrix->n_rows] = matrix->n_leaves;
            self->row_values[matrix->n_rows] = value;
            last_rows[value] = ++matrix->n_rows;
          }
        self->series_rows[i] = last_rows[value] - 1;
        self->is_in_order &= self->series_rows[i] == i && n_producers == 1;
        matrix->n_values = MAX (matrix->n_values, value + 1);
      }
  self->leaf_sizes[matrix->n_leaves++] = n_producers;
}

/* All but the cells. */
static Pose *
pose_new (const MgModel *model, const MgProducerTree *tree)
{
  Pose *self = g_new0 (Pose, 1);
  g_autofree gsize *last_rows = g_new0 (gsize, 2 * model->n_values + 1);

  self->matrix.n_values = MAX (model->n_values, 1);
  self->matrix.n_slices = model->n_slices;
  self->matrix.row_leaves = self->row_leaves = g_new0 (guint32, model->n_series + 1);
  self->matrix.row_values = self->row_values = g_new0 (guint32, model->n_series + 1);
  self->series_rows = g_new0 (gsize, model->n_series + 1);
  self->leaf_sizes = g_new0 (guint32, model->selection->n_producers);
  self->is_in_order = TRUE;

  if (tree == NULL)
    {
      for (guint32 p = 0; p < model->selection->n_producers; p++)
        add_leaf (self, model, &p, 1, last_rows);
      return self;
    }

  self->hierarchy.n_nodes = tree->n_nodes;
  self->hierarchy.parents = self->parents = g_new (guint32, tree->n_nodes);
  for (guint32 n = 0; n < tree->n_nodes; n++)
    {
      const MgProducerNode *node = &tree->nodes[n];

      self->parents[n] = node->parent;
      if (node->subtree_end == n + 1)
        add_leaf (self, model, tree->rows + node->first_row, node->n_rows, last_rows);
    }
  return self;
}

static gboolean
needs_own_cells (const Pose *self, const MgModel *model)
{
  return !self->is_in_order || model->n_axes > 1;
}

/* A folded leaf holds its mean producer, so that leaves of different sizes can still be alike.
 * Every axis is scaled to the same total, or the one with the largest unit would decide alone. */
static void
gather_cells (Pose *self, const MgModel *model)
{
  g_autofree double *weights = mg_model_dup_axis_weights (model);
  gsize n_slices = model->n_slices;

  self->matrix.cells = self->cells =
      mg_memory_new_table (self->matrix.n_rows * n_slices + 1, sizeof (double));
  for (gsize i = 0; i < model->n_series; i++)
    {
      const double *cells = mg_model_get_cells (model, i);
      double *row = self->cells + self->series_rows[i] * n_slices;
      double weight = model->n_axes > 1 ? weights[model->values[model->series[i].value].axis] : 1;

      weight /= self->leaf_sizes[self->row_leaves[self->series_rows[i]]];
#pragma omp simd
      for (gsize s = 0; s < n_slices; s++)
        row[s] += cells[s] * weight;
    }
}

guint64
mg_pose_estimate_memory (const MgModel *model, const MgProducerTree *tree)
{
  g_autoptr (Pose) self = pose_new (model, tree);
  guint64 n_rows =
      model->n_series + model->n_values + (needs_own_cells (self, model) ? self->matrix.n_rows : 0);

  return n_rows * model->n_slices * sizeof (double) +
         mg_problem_estimate_memory (&self->matrix, tree != NULL ? &self->hierarchy : NULL);
}

MgProblem *
mg_pose_problem (MgModel *model, const MgProducerTree *tree, MgProgress *progress, GError **error)
{
  Pose *self = pose_new (model, tree);

  if (needs_own_cells (self, model))
    gather_cells (self, model);
  else
    {
      self->model = mg_model_ref (model);
      self->matrix.cells = model->cells;
    }
  return mg_problem_new (&self->matrix, tree != NULL ? &self->hierarchy : NULL, self, pose_free,
                         progress, error);
}
