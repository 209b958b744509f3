/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/compare/mg-comparison.h"

/* A comparison while it is made. */
typedef struct
{
  MgComparison *result;
  const MgModel *models[2];
  guint32 *value_of[2]; /* for each of a model's values, its index among the result's */
  double *weights;      /* for each of those, a factor that makes units comparable */

  guint32 telling_value; /* what most sets apart the producers that stand out, or MG_NONE */
  double telling_change; /* its change in the mean one of them */
} MgComparing;

/* The steps, in order. */
void mg_comparing_match_values (MgComparing *self);
void mg_comparing_match_producers (MgComparing *self);
gboolean mg_comparing_align_phases (MgComparing *self, MgProgress *progress, GError **error);
void mg_comparing_summarize (MgComparing *comparing);

/* The factor that turns a sum over slices into an amount: times and counts add up, means do not. */
static inline double
mg_comparing_get_amount_factor (const MgModel *model, double n_slices)
{
  MgQuantity quantity = model->selection->op->quantity;

  return quantity == MG_QUANTITY_LEVEL || quantity == MG_QUANTITY_MEAN_TIME ? 1 / n_slices : 1;
}
