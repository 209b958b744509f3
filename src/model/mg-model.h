/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-selection.h"
#include "trace/mg-slicing.h"
#include "util/mg-progress.h"

#define MG_DEFAULT_SLICES 100
#define MG_MAX_SLICES 100000

/* A value that occurs in a model. The strings live as long as the model. */
typedef struct
{
  const char *name;
  const char *type_name; /* empty for the one value of an operator that is not by value */
  guint32 id;            /* in the trace; MG_NONE for that same value */
  MgColor color;         /* the trace's, or MG_NO_COLOR */
  guint axis;
  double total; /* of its cells, signs aside */
} MgModelValue;

/* Values that can be stacked. Only variables have more than one axis: one for each unit. */
typedef struct
{
  char *label;      /* translated */
  const char *unit; /* such as "flop/s"; NULL when there is none or it is not known */
  double *capacity; /* for each slice, what the producers could use in all; NULL when not known */
} MgAxis;

typedef struct
{
  guint32 producer;  /* an index into the selection's producers */
  guint32 value;     /* an index into the model's values */
  gboolean negative; /* it holds the size of a variable's negative part */
} MgSeries;

/* The microscopic model: an amount for each producer, value and slice. It never changes. */
typedef struct
{
  MgSelection *selection;
  MgSlicing *slicing;
  guint n_slices;

  MgModelValue *values; /* by axis, then type and name in natural order */
  guint32 n_values;
  MgAxis *axes;
  guint n_axes;

  MgSeries *series; /* by producer, then value */
  gsize n_series;
  gsize *first_series; /* for each producer, and one more for the end */
  double *cells;       /* [series * n_slices + slice], never negative; no series is all zero */
  double *totals;      /* [value * n_slices + slice], signed, over all producers */
} MgModel;

/* Fails with MG_ERROR_MEMORY when the cells would take more than @budget bytes. */
MgModel *mg_model_new (MgSelection *selection, MgTime start, MgTime end, guint n_slices,
                       guint64 budget, MgProgress *progress, GError **error);
MgModel *mg_model_ref (MgModel *self);
void mg_model_unref (MgModel *self);

static inline const double *
mg_model_get_cells (const MgModel *self, gsize series)
{
  return self->cells + series * self->n_slices;
}

/* For each axis, the factor that makes its cells add up to 1, so that units can be weighed alike.
 */
double *mg_model_dup_axis_weights (const MgModel *self);

/* The length of one slice, in the clock's units. */
double mg_model_get_slice_duration (const MgModel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgModel, mg_model_unref)
