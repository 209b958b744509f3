/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-chart-view.h"

/* One run of a comparison: its chart, or else its progress or why it has none. */
#define MG_TYPE_RUN_PANEL (mg_run_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgRunPanel, mg_run_panel, MG, RUN_PANEL, MgPanel)

MgChartView *mg_run_panel_get_chart_view (MgRunPanel *self);
