/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The time operator with its types and idle states, and the space operator. */
#define MG_TYPE_OPERATOR_PANEL (mg_operator_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgOperatorPanel, mg_operator_panel, MG, OPERATOR_PANEL, MgPanel)
