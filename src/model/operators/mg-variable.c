/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/mg-variables.h"
#include "model/operators/mg-operators.h"

static void
measure (MgGauge *gauge)
{
  const MgLane *lane = NULL;

  while (mg_gauge_next_lane (gauge, MG_KIND_VARIABLE, &lane))
    {
      guint32 value = gauge->selection->trace->types[lane->type].value;

      mg_variable_add_means (lane, gauge->slicing, mg_gauge_get_row (gauge, value, FALSE),
                             mg_gauge_get_row (gauge, value, TRUE));
    }
}

const MgOperator mg_variable_operator = {
  .name = "variable",
  .label = N_ ("Variables"),
  .description = N_ ("The mean of each variable over time"),
  .axis_label = N_ ("Mean value"),
  .quantity = MG_QUANTITY_LEVEL,
  .kinds = 1U << MG_KIND_VARIABLE,
  .by_value = TRUE,
  .measure = measure,
};
