/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/operators/mg-operators.h"

static void
measure (MgGauge *gauge)
{
  mg_gauge_add_states (gauge, MG_MEASURE_INNERMOST, gauge->cells);
}

const MgOperator mg_state_sum_type_pushpop_operator = {
  .name = "state-sum-type-pushpop",
  .label = N_ ("State Sum Type (PushPop)"),
  .description = N_ ("Time per value of the innermost state, so that each instant counts once"),
  .axis_label = N_ ("Producers"),
  .quantity = MG_QUANTITY_TIME,
  .kinds = 1U << MG_KIND_STATE,
  .by_value = TRUE,
  .uses_idle = TRUE,
  .measure = measure,
};
