/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-gauge.h"
#include "model/mg-model.h"

/* Gives the series of one producer to @gauge, in the units that the model is to have. */
typedef void (*MgFillFunc) (MgGauge *gauge, gconstpointer data);

/* A model whose cells come from @fill, and whose axes have no capacity yet. */
MgModel *mg_model_new_filled (MgSelection *selection, MgTime start, MgTime end, guint n_slices,
                              MgFillFunc fill, gconstpointer data, guint64 budget,
                              MgProgress *progress, GError **error);

/* Lists the values and axes that the series use, and adds up the totals. Until then, the value of
 * each series is a column of the layout. */
void mg_model_summarize (MgModel *self);
void mg_model_measure_capacities (MgModel *self);
