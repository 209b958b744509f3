/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The durations in the selection. Picking bins sets what the timeline finds. */
#define MG_TYPE_HISTOGRAM_PAGE (mg_histogram_page_get_type ())
G_DECLARE_FINAL_TYPE (MgHistogramPage, mg_histogram_page, MG, HISTOGRAM_PAGE, MgPanel)
