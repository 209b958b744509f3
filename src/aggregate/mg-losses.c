/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-losses.h"

#include "aggregate/mg-triangle.h"
#include "util/mg-parallel.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

/* Rows that are added to a strip while it is in the cache. */
#define BATCH_ROWS 16

/* The work is cut by its size alone, so that sums are taken in the same order for any number of
 * threads: into groups of rows, each with a table, and then into bands of strips. */
#define N_TASKS 32
#define GROUP_TABLES_BYTES (8 << 20)

typedef struct
{
  MgLosses *losses;
  const MgNode *node;
  guint n_groups;
  guint n_bands;
  double *tables[N_TASKS];
  MgProgress *progress;
} Filling;

void
mg_profile_init (MgProfile *self, guint n_slices)
{
  gsize length = mg_triangle_pad (n_slices);

  *self = (MgProfile){ .n_slices = n_slices, .sums = mg_vectors_new (4 * length) };
  self->bits = self->sums + length;
  self->flat_from = self->bits + length;
  self->log_lengths = self->flat_from + length;
  for (guint i = 0; i < n_slices; i++)
    self->log_lengths[i] = log2 (n_slices - i);
}

void
mg_profile_clear (MgProfile *self)
{
  g_clear_pointer (&self->sums, g_aligned_free);
}

double
mg_profile_get_rounding (const MgProfile *self)
{
  double sum = self->sums[self->n_slices];

  return sum > 0 ? DBL_EPSILON * (sum * (1 + self->log_leaves + self->log_lengths[0]) +
                                  fabs (self->bits[self->n_slices]))
                 : 0;
}

/* A loss is a difference of large terms, so whether it is zero is decided on the cells. */
void
mg_profile_fill (MgProfile *self, const MgNode *node)
{
  const MgKernels *kernels = mg_kernels_get ();
  guint n_slices = self->n_slices, flat_from = 0;
  double *changes = self->flat_from;

  memset (self->sums, 0, 3 * mg_triangle_pad (n_slices) * sizeof (double));
  for (gsize row = 0; row < node->n_rows; row++)
    kernels->add_row (mg_node_get_row (node, n_slices, row), n_slices, self->sums + 1,
                      self->bits + 1, changes);
  if (node->cell_bits != NULL)
    memcpy (self->bits + 1, node->cell_bits, n_slices * sizeof (double));

  for (guint t = 0; t < n_slices; t++)
    {
      if (node->mixed != NULL && node->mixed[t])
        flat_from = t + 1;
      else if (changes[t] > 0)
        flat_from = t;
      self->flat_from[t] = flat_from;
      self->sums[t + 1] += self->sums[t];
      self->bits[t + 1] += self->bits[t];
    }

  self->log_leaves = log2 (node->n_leaves);
  self->least_loss = mg_profile_get_rounding (self) / 16;
}

MgLosses *
mg_losses_new (guint n_slices)
{
  MgLosses *self = g_new (MgLosses, 1);

  mg_profile_init (&self->profile, n_slices);
  self->table = mg_vectors_new (mg_triangle_get_length (n_slices));
  return self;
}

void
mg_losses_free (MgLosses *self)
{
  mg_profile_clear (&self->profile);
  g_aligned_free (self->table);
  g_free (self);
}

static void
read_series (MgSeriesSums *series, const double *row, guint n_slices)
{
  double sum = 0;
  guint n = 0;

  series->running[0] = 0;
  for (guint t = 0; t < n_slices; t++)
    {
      sum += row[t];
      series->running[t + 1] = sum;
      series->slices[n] = t;
      n += row[t] > 0;
    }
  for (gsize t = n_slices + 1; t < mg_triangle_pad (n_slices); t++)
    series->running[t] = sum;
  series->n_slices = n;
}

/* Adds the rows to the strips @band, @band + @n_bands and so on. */
static void
add_rows (double *table, const double *cells, gsize n_rows, guint n_slices, guint band,
          guint n_bands, MgProgress *progress)
{
  const MgKernels *kernels = mg_kernels_get ();
  gsize length = mg_triangle_pad (n_slices), capacity = MIN (n_rows, BATCH_ROWS);
  g_autofree double *running = g_new (double, length *capacity);
  g_autofree guint32 *slices = g_new (guint32, length * capacity);
  MgSeriesSums batch[BATCH_ROWS];

  for (gsize row = 0; row < n_rows && !mg_progress_is_cancelled (progress); row += capacity)
    {
      gsize n = MIN (n_rows - row, capacity);

      for (gsize i = 0; i < n; i++)
        {
          batch[i] = (MgSeriesSums){ running + i * length, slices + i * length };
          read_series (&batch[i], cells + (row + i) * n_slices, n_slices);
        }
      for (guint base = band * MG_LANES; base < n_slices; base += n_bands * MG_LANES)
        for (gsize i = 0; i < n; i++)
          kernels->add_series (&batch[i], n_slices, base, table);
      mg_progress_advance (progress, n);
    }
}

static void
finish (MgLosses *self)
{
  const MgKernels *kernels = mg_kernels_get ();

  for (guint base = 0; base < self->profile.n_slices; base += MG_LANES)
    kernels->finish_losses (&self->profile, base, self->table);
}

void
mg_losses_fill (MgLosses *self, const MgNode *node, MgProgress *progress)
{
  guint n_slices = self->profile.n_slices;

  memset (self->table, 0, mg_triangle_get_length (n_slices) * sizeof (double));
  mg_profile_fill (&self->profile, node);
  add_rows (self->table, node->cells, node->n_rows, n_slices, 0, 1, progress);
  finish (self);
}

guint
mg_losses_count_tables (guint n_slices, gsize n_rows)
{
  gsize n = GROUP_TABLES_BYTES / (mg_triangle_get_length (n_slices) * sizeof (double));

  n = MIN (n, n_rows / BATCH_ROWS);
  return CLAMP (n, 1, N_TASKS);
}

static void
run_task (gsize index, guint worker, gpointer data)
{
  Filling *filling = data;
  const MgNode *node = filling->node;
  guint n_slices = filling->losses->profile.n_slices, group = index / filling->n_bands;
  gsize start = node->n_rows * group / filling->n_groups;
  gsize end = node->n_rows * (group + 1) / filling->n_groups;

  if (group == filling->n_groups)
    mg_profile_fill (&filling->losses->profile, node);
  else if (start < end)
    add_rows (filling->tables[group], mg_node_get_row (node, n_slices, start), end - start,
              n_slices, index % filling->n_bands, filling->n_bands, filling->progress);
}

void
mg_losses_fill_parallel (MgLosses *self, const MgNode *node, MgProgress *progress)
{
  guint n_slices = self->profile.n_slices;
  guint n_groups = mg_losses_count_tables (n_slices, node->n_rows);
  /* Each band reads the rows anew, which a few dozen strips repay. */
  guint n_bands = CLAMP (mg_triangle_count_strips (n_slices) / 32, 1, N_TASKS / n_groups);
  gsize length = mg_triangle_get_length (n_slices);
  Filling filling = { self, node, n_groups, n_bands, { self->table }, progress };

  memset (self->table, 0, length * sizeof (double));
  for (guint group = 1; group < n_groups; group++)
    filling.tables[group] = mg_vectors_new (length);

  mg_progress_begin (progress, N_ ("Comparing slices"), node->n_rows * n_bands);
  mg_parallel_for (n_groups * n_bands + 1, mg_parallel_get_n_threads (), run_task, &filling);

  for (guint group = 1; group < n_groups; group++)
    {
      g_autoptr (MgVectors) table = filling.tables[group];

      mg_triangle_add (self->table, table, n_slices);
    }
  finish (self);
}
