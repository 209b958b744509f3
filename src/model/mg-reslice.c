/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-reslice.h"

#include "model/mg-model-private.h"
#include "model/operators/mg-operators.h"

/* Edges of the two slicings that are nearer than this share of an old slice are the same edge. */
#define EDGE_TOLERANCE 1e-6

/* Where an old slice and a new one overlap. */
typedef struct
{
  guint from;
  guint to;
  double weight;
} Overlap;

typedef struct
{
  const MgModel *fine;
  GArray *overlaps;
  guint32 *producers; /* for each container, its index in the fine model */
} Reslicing;

gboolean
mg_model_can_reslice_as (const MgModel *fine, const MgOperator *op)
{
  const MgOperator *saved = fine->selection->op;

  return op == saved || (!op->by_value && (saved == &mg_state_sum_type_pushpop_operator ||
                                           saved == &mg_state_sum_operator));
}

/* An amount is shared out between new slices, where a mean is averaged within each. */
static GArray *
list_overlaps (const MgSlicing *from, const MgSlicing *to, gboolean are_means)
{
  GArray *overlaps = g_array_new (FALSE, FALSE, sizeof (Overlap));
  double shift = to->start - from->start;

  for (guint i = 0, j = 0; i < from->n_slices && j < to->n_slices;)
    {
      double old_width = from->edges[i + 1] - from->edges[i];
      double new_width = to->edges[j + 1] - to->edges[j];
      double new_end = to->edges[j + 1] + shift;
      double length =
          MIN (from->edges[i + 1], new_end) - MAX (from->edges[i], to->edges[j] + shift);
      Overlap overlap = { i, j, length / (are_means ? new_width : old_width) };

      if (length > EDGE_TOLERANCE * MIN (old_width, new_width))
        g_array_append_val (overlaps, overlap);
      if (from->edges[i + 1] <= new_end)
        i++;
      else
        j++;
    }
  return overlaps;
}

static void
spread (const GArray *overlaps, const double *from, double *to)
{
  const Overlap *first = (const Overlap *) overlaps->data;

  for (guint i = 0; i < overlaps->len; i++)
    to[first[i].to] += from[first[i].from] * first[i].weight;
}

/* A slice with no state has no mean duration, rather than one of zero. */
static void
spread_durations (const GArray *overlaps, const double *from, double *to, guint n_slices)
{
  g_autofree double *weights = g_new0 (double, n_slices);

  spread (overlaps, from, to);
  for (guint i = 0; i < overlaps->len; i++)
    {
      const Overlap *overlap = &g_array_index (overlaps, Overlap, i);

      weights[overlap->to] += from[overlap->from] != 0 ? overlap->weight : 0;
    }
  for (guint s = 0; s < n_slices; s++)
    to[s] /= weights[s] > 0 ? weights[s] : 1;
}

static void
fill_from_cells (MgGauge *gauge, gconstpointer data)
{
  const Reslicing *self = data;
  const MgModel *fine = self->fine;
  const MgOperator *op = gauge->selection->op;
  guint32 producer = self->producers[gauge->selection->producers[gauge->producer]];

  for (gsize i = fine->first_series[producer]; i < fine->first_series[producer + 1]; i++)
    {
      guint32 value = fine->values[fine->series[i].value].id;
      double *row = value != MG_NONE ? mg_gauge_get_row (gauge, value, fine->series[i].negative)
                                     : gauge->cells;

      if (row != NULL && op->quantity == MG_QUANTITY_MEAN_TIME)
        spread_durations (self->overlaps, mg_model_get_cells (fine, i), row,
                          gauge->slicing->n_slices);
      else if (row != NULL)
        spread (self->overlaps, mg_model_get_cells (fine, i), row);
    }
  if (op->quantity == MG_QUANTITY_FRACTION)
    mg_gauge_normalize (gauge);
}

/* Only their sum over all producers is kept, so it holds for no smaller selection. */
static void
copy_capacities (const Reslicing *self, MgModel *model)
{
  const MgModel *fine = self->fine;

  for (guint a = 0; a < model->n_axes; a++)
    for (const MgAxis *axis = fine->axes; axis < fine->axes + fine->n_axes; axis++)
      if (axis->capacity != NULL && axis->unit == model->axes[a].unit &&
          model->selection->n_producers == fine->selection->n_producers)
        {
          model->axes[a].capacity = g_new0 (double, model->n_slices);
          spread (self->overlaps, axis->capacity, model->axes[a].capacity);
        }
}

MgModel *
mg_model_new_resliced (const MgModel *fine, MgSelection *selection, MgTime start, MgTime end,
                       guint n_slices, guint64 budget, MgProgress *progress, GError **error)
{
  MgQuantity quantity = selection->op->quantity;
  g_autoptr (MgSlicing) slicing = mg_slicing_new (start, end, n_slices);
  g_autoptr (GArray) overlaps = list_overlaps (
      fine->slicing, slicing, quantity == MG_QUANTITY_LEVEL || quantity == MG_QUANTITY_MEAN_TIME);
  g_autofree guint32 *producers = g_new0 (guint32, selection->trace->n_containers);
  Reslicing reslicing = { fine, overlaps, producers };
  MgModel *model;

  for (guint32 p = 0; p < fine->selection->n_producers; p++)
    producers[fine->selection->producers[p]] = p;
  model = mg_model_new_filled (selection, start, end, n_slices, fill_from_cells, &reslicing, budget,
                               progress, error);
  if (model != NULL)
    copy_capacities (&reslicing, model);
  return model;
}
