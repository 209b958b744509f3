/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The side panel of findings and statistics, with the quality curves under them. */
#define MG_TYPE_INSPECTOR (mg_inspector_get_type ())
G_DECLARE_FINAL_TYPE (MgInspector, mg_inspector, MG, INSPECTOR, MgPanel)

/* Its pages are "findings" and "statistics", and any that are added. */
GtkStack *mg_inspector_get_pages (MgInspector *self);
/* The chart whose colours the statistics take; it may be NULL. */
void mg_inspector_set_chart (MgInspector *self, MgChart *chart);
