/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The ranked list of findings; picking one selects and shows it. */
#define MG_TYPE_FINDINGS_PANEL (mg_findings_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgFindingsPanel, mg_findings_panel, MG, FINDINGS_PANEL, MgPanel)
