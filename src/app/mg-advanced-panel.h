/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The parameters that few analyses need: gain, p, grouping, depth and the unit of time. */
#define MG_TYPE_ADVANCED_PANEL (mg_advanced_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgAdvancedPanel, mg_advanced_panel, MG, ADVANCED_PANEL, MgPanel)
