/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* What lies under the chart: the Detail slider, a line about the picture, zoom and the values. */
#define MG_TYPE_CHART_BAR (mg_chart_bar_get_type ())
G_DECLARE_FINAL_TYPE (MgChartBar, mg_chart_bar, MG, CHART_BAR, MgPanel)

/* The chart whose legend it lists; it may be NULL. */
void mg_chart_bar_set_chart (MgChartBar *self, MgChart *chart);
void mg_chart_bar_list_values (MgChartBar *self);
