/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The other ways in which a trace can be read; it is empty for most formats. */
#define MG_TYPE_READING_PANEL (mg_reading_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgReadingPanel, mg_reading_panel, MG, READING_PANEL, MgPanel)
