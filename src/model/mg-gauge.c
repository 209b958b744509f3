/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-gauge.h"

#include <string.h>

MgGauge *
mg_gauge_new (const MgSelection *selection, const MgSlicing *slicing)
{
  MgGauge *self = g_new0 (MgGauge, 1);

  self->selection = selection;
  self->slicing = slicing;
  self->meter = mg_meter_new (selection->trace);
  self->lane_cells = g_new (double, (gsize) selection->layout->max_lane_values * slicing->n_slices);
  self->key_rows = g_new0 (guint32, mg_layout_make_key (selection->layout->n_columns, TRUE));
  return self;
}

void
mg_gauge_free (MgGauge *self)
{
  mg_meter_free (self->meter);
  g_free (self->lane_cells);
  g_free (self->key_rows);
  g_free (self);
}

void
mg_gauge_begin (MgGauge *self, guint32 producer, double *cells)
{
  const MgLayout *layout = self->selection->layout;

  self->producer = producer;
  self->keys = layout->keys + layout->first_key[producer];
  self->n_keys = layout->first_key[producer + 1] - layout->first_key[producer];
  self->cells = cells;
  memset (cells, 0, self->n_keys * self->slicing->n_slices * sizeof *cells);
  for (gsize row = 0; row < self->n_keys; row++)
    self->key_rows[self->keys[row]] = row;
}

gboolean
mg_gauge_next_lane (const MgGauge *self, MgKind kind, const MgLane **lane)
{
  const MgTrace *trace = self->selection->trace;
  const MgContainer *container = &trace->containers[self->selection->producers[self->producer]];
  guint32 next = *lane != NULL ? (guint32) (*lane - trace->lanes) + 1 : container->first_lane;

  for (; next < container->first_lane + container->n_lanes; next++)
    {
      *lane = &trace->lanes[next];
      if ((*lane)->kind == kind && self->selection->types[(*lane)->type])
        return TRUE;
    }
  return FALSE;
}

void
mg_gauge_add_states (MgGauge *self, MgMeasure measure, double *cells)
{
  gsize n_slices = self->slicing->n_slices;
  const MgLane *lane = NULL;

  while (mg_gauge_next_lane (self, MG_KIND_STATE, &lane))
    {
      mg_meter_measure (self->meter, lane, measure, self->slicing, self->lane_cells);
      for (guint32 v = 0; v < lane->n_values; v++)
        {
          const double *measured = self->lane_cells + v * n_slices;
          double *row = mg_gauge_get_row (self, lane->values[v], FALSE);

          if (row == NULL)
            continue;
          row = cells + (row - self->cells);
#pragma omp simd
          for (gsize s = 0; s < n_slices; s++)
            row[s] += measured[s];
        }
    }
}

void
mg_gauge_normalize (MgGauge *self)
{
  gsize n_cells = self->n_keys * self->slicing->n_slices;
  double total = 0;

  for (gsize i = 0; i < n_cells; i++)
    total += self->cells[i];
  for (gsize i = 0; total > 0 && i < n_cells; i++)
    self->cells[i] /= total;
}
