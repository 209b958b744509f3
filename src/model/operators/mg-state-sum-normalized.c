/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/operators/mg-operators.h"

static void
measure (MgGauge *gauge)
{
  mg_gauge_add_states (gauge, MG_MEASURE_INNERMOST, gauge->cells);
  mg_gauge_normalize (gauge);
}

const MgOperator mg_state_sum_normalized_operator = {
  .name = "state-sum-normalized",
  .label = N_ ("State Sum (normalized)"),
  .description = N_ ("Time that is not idle, as a share of each producer’s total"),
  .axis_label = N_ ("Share of busy time per slice"),
  .quantity = MG_QUANTITY_FRACTION,
  .kinds = 1U << MG_KIND_STATE,
  .uses_idle = TRUE,
  .measure = measure,
};
