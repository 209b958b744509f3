/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-blocks.h"

#include <math.h>
#include <stdlib.h>

/* Sums the model over one rectangle after another, at the cost of the cells in each. */
typedef struct
{
  const MgModel *model;
  const MgProducerTree *tree;
  double *sums;       /* for each value */
  double *n_nonzero;  /* cells, for each value; counted only where they make a mean */
  guint8 *is_touched; /* for each value */
  guint32 *touched;
  guint32 n_touched;
  double *axis_sums;
} Adder;

static Adder
adder_begin (const MgAnalysis *analysis)
{
  gsize n_values = analysis->model->n_values + 1;

  return (Adder){
    .model = analysis->model,
    .tree = analysis->tree,
    .sums = g_new0 (double, n_values),
    .n_nonzero = g_new0 (double, n_values),
    .is_touched = g_new0 (guint8, n_values),
    .touched = g_new (guint32, n_values),
    .axis_sums = g_new0 (double, analysis->model->n_axes),
  };
}

static void
adder_clear (Adder *self)
{
  g_free (self->sums);
  g_free (self->n_nonzero);
  g_free (self->is_touched);
  g_free (self->touched);
  g_free (self->axis_sums);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Adder, adder_clear)

static gboolean
holds_means (const MgModel *model)
{
  return model->selection->op->quantity == MG_QUANTITY_MEAN_TIME;
}

static void
add_cells (Adder *self, guint32 value, gboolean negative, const double *cells, guint n_cells)
{
  double sum = 0;

#pragma omp simd reduction(+ : sum)
  for (guint s = 0; s < n_cells; s++)
    sum += cells[s];
  if (sum == 0)
    return;

  for (guint s = 0; holds_means (self->model) && s < n_cells; s++)
    self->n_nonzero[value] += cells[s] != 0;
  self->sums[value] += negative ? -sum : sum;
  if (!self->is_touched[value])
    self->touched[self->n_touched++] = value;
  self->is_touched[value] = TRUE;
}

static int
compare_values (const void *a, const void *b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) -
         (*(const guint32 *) a < *(const guint32 *) b);
}

static void
add_rectangle (Adder *self, guint32 first_row, guint32 n_rows, guint first, guint n_slices)
{
  const MgModel *model = self->model;

  if (n_rows == self->tree->n_rows && !holds_means (model))
    {
      for (guint32 v = 0; v < model->n_values; v++)
        add_cells (self, v, FALSE, model->totals + (gsize) v * model->n_slices + first, n_slices);
      return;
    }

  for (const guint32 *p = self->tree->rows + first_row; p < self->tree->rows + first_row + n_rows;
       p++)
    for (gsize i = model->first_series[*p]; i < model->first_series[*p + 1]; i++)
      add_cells (self, model->series[i].value, model->series[i].negative,
                 mg_model_get_cells (model, i) + first, n_slices);
  if (n_rows > 1)
    qsort (self->touched, self->n_touched, sizeof *self->touched, compare_values);
}

static void
append_amounts (Adder *self, guint32 first_row, guint32 n_rows, guint first, guint last,
                GArray *amounts)
{
  const MgModel *model = self->model;
  double width = last - first + 1;

  if (model->selection->op->quantity == MG_QUANTITY_TIME)
    width *= mg_model_get_slice_duration (model);
  else if (model->selection->op->quantity == MG_QUANTITY_FRACTION)
    width *= n_rows;

  add_rectangle (self, first_row, n_rows, first, last - first + 1);
  for (guint32 i = 0; i < self->n_touched; i++)
    self->axis_sums[model->values[self->touched[i]].axis] += fabs (self->sums[self->touched[i]]);

  for (guint32 i = 0; i < self->n_touched; i++)
    {
      guint32 v = self->touched[i];
      MgAmount amount = { v, self->sums[v] };

      if (amount.amount == 0)
        continue;
      amount.height = amount.amount / (holds_means (model) ? self->n_nonzero[v] : width);
      amount.share = fabs (amount.amount) / self->axis_sums[model->values[v].axis];
      g_array_append_val (amounts, amount);
    }

  while (self->n_touched > 0)
    {
      guint32 v = self->touched[--self->n_touched];

      self->sums[v] = self->n_nonzero[v] = self->axis_sums[model->values[v].axis] = 0;
      self->is_touched[v] = FALSE;
    }
}

GArray *
mg_analysis_dup_amounts (const MgAnalysis *self, guint32 first_row, guint32 n_rows, guint first,
                         guint last)
{
  g_auto (Adder) adder = adder_begin (self);
  GArray *amounts = g_array_new (FALSE, FALSE, sizeof (MgAmount));

  append_amounts (&adder, first_row, n_rows, first, last, amounts);
  return amounts;
}

/* What the mean producer does, as running sums over slices, with units weighed alike. */
typedef struct
{
  const MgModel *model;
  double *weights; /* for each axis */
  double *running; /* n_slices + 1 for each value, and then for the sizes of all together */
} Crowd;

static void
crowd_clear (Crowd *self)
{
  g_free (self->weights);
  g_free (self->running);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Crowd, crowd_clear)

static void
crowd_measure (Crowd *self)
{
  const MgModel *model = self->model;
  gsize stride = model->n_slices + 1;
  double *sizes;

  self->running = g_new0 (double, (model->n_values + 1) * stride);
  sizes = self->running + model->n_values * stride;
  for (gsize v = 0; v < model->n_values; v++)
    {
      double weight = self->weights[model->values[v].axis] / model->selection->n_producers;
      double *running = self->running + v * stride;

      for (guint s = 0; s < model->n_slices; s++)
        {
          double mean = model->totals[v * model->n_slices + s] * weight;

          running[s + 1] = running[s] + mean;
          sizes[s + 1] += fabs (mean);
        }
    }
  for (guint s = 0; s < model->n_slices; s++)
    sizes[s + 1] += sizes[s];
}

static double
crowd_get_sum (const Crowd *self, guint32 value, const MgBlock *block)
{
  const double *running = self->running + (gsize) value * (self->model->n_slices + 1);

  return running[block->last + 1] - running[block->first];
}

/* The Bray-Curtis distance, which for shares of the same time is the share spent differently. */
static void
measure_deviation (const Crowd *crowd, MgBlock *block)
{
  double distance = crowd_get_sum (crowd, crowd->model->n_values, block);
  double size = distance;
  double most = 0;

  for (const MgAmount *a = block->amounts; a < block->amounts + block->n_amounts; a++)
    {
      double own = a->amount * crowd->weights[crowd->model->values[a->value].axis] / block->n_rows;
      double usual = crowd_get_sum (crowd, a->value, block);

      distance += fabs (own - usual) - fabs (usual);
      size += fabs (own);
      if (own - usual > most)
        {
          most = own - usual;
          block->excess_value = a->value;
        }
    }
  block->deviation = size > 0 ? CLAMP (distance / size, 0, 1) : 0;
}

static guint32
find_dominant (const Crowd *crowd, const MgBlock *block)
{
  guint32 dominant = MG_NONE;
  double most = -1;

  for (guint32 i = 0; i < block->n_amounts; i++)
    {
      const MgAmount *amount = &block->amounts[i];
      double size =
          fabs (amount->amount) * crowd->weights[crowd->model->values[amount->value].axis];

      if (size > most)
        {
          most = size;
          dominant = i;
        }
    }
  return dominant;
}

static MgBlock
place_block (const MgAnalysis *self, const MgPart *part)
{
  return (MgBlock){
    .node = part->node,
    .first_row = self->tree->nodes[part->node].first_row,
    .n_rows = self->tree->nodes[part->node].n_rows,
    .first = part->first,
    .last = part->last,
    .start = mg_slicing_get_edge (self->model->slicing, part->first),
    .end = mg_slicing_get_edge (self->model->slicing, part->last + 1),
    .gain = part->gain,
    .loss = part->loss,
    .excess_value = MG_NONE,
  };
}

void
mg_analysis_fill_blocks (MgAnalysis *self)
{
  g_auto (Adder) adder = adder_begin (self);
  g_auto (Crowd) crowd = { self->model, mg_model_dup_axis_weights (self->model) };
  const MgAmount *amounts;

  self->n_blocks = self->partition->n_parts;
  self->block_storage = g_array_sized_new (FALSE, FALSE, sizeof (MgBlock), self->n_blocks);
  self->amount_storage = g_array_sized_new (FALSE, FALSE, sizeof (MgAmount), self->n_blocks);
  for (gsize i = 0; i < self->n_blocks; i++)
    {
      MgBlock block = place_block (self, &self->partition->parts[i]);
      guint n_earlier = self->amount_storage->len;

      append_amounts (&adder, block.first_row, block.n_rows, block.first, block.last,
                      self->amount_storage);
      block.n_amounts = self->amount_storage->len - n_earlier;
      g_array_append_val (self->block_storage, block);
    }

  /* Only now have the amounts stopped moving. */
  amounts = (const MgAmount *) self->amount_storage->data;
  self->blocks = (MgBlock *) self->block_storage->data;
  for (MgBlock *block = self->blocks; block < self->blocks + self->n_blocks; block++)
    {
      block->amounts = amounts;
      amounts += block->n_amounts;
      block->dominant = find_dominant (&crowd, block);
      if (block->n_rows == self->tree->n_rows)
        continue;
      if (crowd.running == NULL)
        crowd_measure (&crowd);
      measure_deviation (&crowd, block);
    }
}
