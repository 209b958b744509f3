/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* A sortable table of the selection's statistics, or the view's when nothing is selected. */
#define MG_TYPE_STATISTICS_PANEL (mg_statistics_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgStatisticsPanel, mg_statistics_panel, MG, STATISTICS_PANEL, MgPanel)

/* The chart whose colours it takes; it may be NULL. */
void mg_statistics_panel_set_chart (MgStatisticsPanel *self, MgChart *chart);
