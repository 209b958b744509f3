/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The six steps of an analysis: trace, time operator, space operator, producers, bounds, slices. */
#define MG_TYPE_SIDEBAR (mg_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (MgSidebar, mg_sidebar, MG, SIDEBAR, MgPanel)
