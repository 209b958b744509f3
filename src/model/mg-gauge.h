/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-layout.h"
#include "trace/mg-meter.h"

/* What an operator works with: one producer's records, and a row of zeros for each series that the
 * producer can have. Times go into cells as ticks. Use one gauge a thread. */
struct _MgGauge
{
  const MgSelection *selection;
  const MgSlicing *slicing;
  guint32 producer;
  const guint32 *keys; /* the layout's, one a row */
  gsize n_keys;
  double *cells;

  /*< private >*/
  MgMeter *meter;
  double *lane_cells;
  guint32 *key_rows; /* for each key; right only for this producer's */
};

MgGauge *mg_gauge_new (const MgSelection *selection, const MgSlicing *slicing);
void mg_gauge_free (MgGauge *self);

/* Turns to @producer, and clears its rows, which start at @cells. */
void mg_gauge_begin (MgGauge *self, guint32 producer, double *cells);

/* The cells for a value of the trace; NULL when the producer has no such series. */
static inline double *
mg_gauge_get_row (const MgGauge *self, guint32 value, gboolean negative)
{
  guint32 column = self->selection->layout->value_columns[value];
  guint32 key = mg_layout_make_key (column, negative);
  gsize row = column != MG_NONE ? self->key_rows[key] : self->n_keys;

  if (row >= self->n_keys || self->keys[row] != key)
    return NULL;
  return self->cells + row * self->slicing->n_slices;
}

/* Steps @lane, at first NULL, through the producer's lanes of @kind whose types are in use. */
gboolean mg_gauge_next_lane (const MgGauge *self, MgKind kind, const MgLane **lane);

/* Adds a measure of the producer's states to @cells, which are laid out like the gauge's own. */
void mg_gauge_add_states (MgGauge *self, MgMeasure measure, double *cells);

/* Scales the producer's cells so that they add up to 1, unless all are zero. */
void mg_gauge_normalize (MgGauge *self);
