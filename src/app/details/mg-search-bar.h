/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-chart-view.h"
#include "model/details/mg-search.h"

/* Finds states, events and messages by name, and brings each into view in a timeline. */
#define MG_TYPE_SEARCH_BAR (mg_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (MgSearchBar, mg_search_bar, MG, SEARCH_BAR, MgPanel)

/* @view outlives the bar. */
void mg_search_bar_set_view (MgSearchBar *self, MgChartView *view);
void mg_search_bar_focus (MgSearchBar *self);
/* From the present match, or else from the left of the view; or from the start of @region, and in
 * its rows, when that is not NULL. */
void mg_search_bar_step (MgSearchBar *self, MgSearchWay way, const MgRegion *region);
