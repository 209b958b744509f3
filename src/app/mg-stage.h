/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-chart-view.h"

/* The middle of the window: the overview, a page for each way to look at the trace, the bar under
 * them, and what stands in for them while there is no picture. It emits "chart-changed" when the
 * page in sight has a new chart. */
#define MG_TYPE_STAGE (mg_stage_get_type ())
G_DECLARE_FINAL_TYPE (MgStage, mg_stage, MG, STAGE, MgPanel)

/* Each page but the first is named after its view, and is in sight while the document asks for it.
 */
GtkStack *mg_stage_get_pages (MgStage *self);
/* That of the page in sight, or NULL. */
MgChartView *mg_stage_get_chart_view (MgStage *self);
