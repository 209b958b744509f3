/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* Picks the trace among those that are open, recent or in the same folder, and reads it again. */
#define MG_TYPE_TRACE_PANEL (mg_trace_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgTracePanel, mg_trace_panel, MG, TRACE_PANEL, MgPanel)
