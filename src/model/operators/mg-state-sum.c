/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/operators/mg-operators.h"

static void
measure (MgGauge *gauge)
{
  mg_gauge_add_states (gauge, MG_MEASURE_INNERMOST, gauge->cells);
}

const MgOperator mg_state_sum_operator = {
  .name = "state-sum",
  .label = N_ ("State Sum"),
  .description = N_ ("Time spent in any state that is not idle"),
  .axis_label = N_ ("Busy producers"),
  .quantity = MG_QUANTITY_TIME,
  .kinds = 1U << MG_KIND_STATE,
  .uses_idle = TRUE,
  .measure = measure,
};
