/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The timeline, with its search, ruler and tree. */
#define MG_TYPE_TIMELINE_PAGE (mg_timeline_page_get_type ())
G_DECLARE_FINAL_TYPE (MgTimelinePage, mg_timeline_page, MG, TIMELINE_PAGE, MgPanel)

/* Goes to the first match in @region. */
void mg_timeline_page_show_match (MgTimelinePage *self, const MgRegion *region);
