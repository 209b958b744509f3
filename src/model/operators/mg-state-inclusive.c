/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/operators/mg-operators.h"

static void
measure (MgGauge *gauge)
{
  mg_gauge_add_states (gauge, MG_MEASURE_INCLUSIVE, gauge->cells);
}

const MgOperator mg_state_inclusive_operator = {
  .name = "state-inclusive",
  .label = N_ ("State Total Duration"),
  .description = N_ ("Time per value at every depth of nesting"),
  .axis_label = N_ ("Open states"),
  .quantity = MG_QUANTITY_TIME,
  .kinds = 1U << MG_KIND_STATE,
  .by_value = TRUE,
  .measure = measure,
};
