/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/aggregate/mg-test-matrix.h"

#include "support/mg-test.h"

MgTestMatrix *
mg_test_matrix_new (guint n_leaves, guint n_values, guint n_slices)
{
  MgTestMatrix *self = g_new0 (MgTestMatrix, 1);

  self->matrix = (MgMatrix){ n_leaves, n_values, n_slices };
  self->leaves = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->values = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->parents = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->cells = g_array_new (FALSE, TRUE, sizeof (double));
  return self;
}

void
mg_test_matrix_free (MgTestMatrix *self)
{
  g_array_unref (self->leaves);
  g_array_unref (self->values);
  g_array_unref (self->parents);
  g_array_unref (self->cells);
  g_free (self);
}

double *
mg_test_matrix_add_row (MgTestMatrix *self, guint leaf, guint value)
{
  MgMatrix *matrix = &self->matrix;

  matrix->row_leaves = (gconstpointer) g_array_append_val (self->leaves, leaf)->data;
  matrix->row_values = (gconstpointer) g_array_append_val (self->values, value)->data;
  matrix->cells =
      (gconstpointer) g_array_set_size (self->cells, self->cells->len + matrix->n_slices)->data;
  return &g_array_index (self->cells, double, matrix->n_rows++ * matrix->n_slices);
}

guint
mg_test_matrix_add_node (MgTestMatrix *self, guint parent)
{
  self->hierarchy.parents = (gconstpointer) g_array_append_val (self->parents, parent)->data;
  return self->hierarchy.n_nodes++;
}

static void
add_subtree (MgTestMatrix *self, guint parent, guint n_leaves, guint fan_out)
{
  guint node = mg_test_matrix_add_node (self, parent), size = 1;

  while (size * fan_out < n_leaves)
    size *= fan_out;
  for (guint done = 0; n_leaves > 1 && done < n_leaves; done += size)
    add_subtree (self, node, MIN (size, n_leaves - done), fan_out);
}

void
mg_test_matrix_add_tree (MgTestMatrix *self, guint fan_out)
{
  add_subtree (self, 0, self->matrix.n_leaves, fan_out);
}

MgTestMatrix *
mg_test_matrix_new_run (guint n_leaves, guint n_values, guint n_slices, double noise)
{
  MgTestMatrix *self = mg_test_matrix_new (n_leaves, n_values, n_slices);
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint leaf = 0; leaf < n_leaves; leaf++)
    for (guint value = 0; value < n_values; value++)
      {
        double *cells = mg_test_matrix_add_row (self, leaf, value);

        for (guint t = 0; t < n_slices; t++)
          cells[t] = (1 + (value + t * 3 / n_slices) % 3) *
                     (1 + noise * g_rand_double_range (rand, -1, 1)) / 100;
      }
  return self;
}

MgProblem *
mg_test_matrix_prepare (MgTestMatrix *self)
{
  return mg_problem_new (&self->matrix, self->hierarchy.n_nodes > 0 ? &self->hierarchy : NULL, NULL,
                         NULL, NULL, NULL);
}
