/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-chart-view.h"

/* While @button is down, dragging across the timeline in @view measures the time between two
 * points; so do two clicks, or Space on two things, with any zooming in between. The ruler lives as
 * long as the view. */
void mg_ruler_attach (MgChartView *view, GtkToggleButton *button);
