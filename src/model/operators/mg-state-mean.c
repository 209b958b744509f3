/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/operators/mg-operators.h"

static void
measure (MgGauge *gauge)
{
  gsize n_cells = gauge->n_keys * gauge->slicing->n_slices;
  g_autofree double *counts = g_new0 (double, n_cells);

  mg_gauge_add_states (gauge, MG_MEASURE_INCLUSIVE, gauge->cells);
  mg_gauge_add_states (gauge, MG_MEASURE_OVERLAPS, counts);
  for (gsize i = 0; i < n_cells; i++)
    gauge->cells[i] /= MAX (counts[i], 1);
}

const MgOperator mg_state_mean_operator = {
  .name = "state-mean",
  .label = N_ ("State Average Duration"),
  .description = N_ ("Time per value, divided by the number of its states in the slice"),
  .axis_label = N_ ("Mean duration"),
  .quantity = MG_QUANTITY_MEAN_TIME,
  .kinds = 1U << MG_KIND_STATE,
  .by_value = TRUE,
  .measure = measure,
};
