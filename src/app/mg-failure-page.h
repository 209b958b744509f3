/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* Says why there is no picture, and offers the way out. */
#define MG_TYPE_FAILURE_PAGE (mg_failure_page_get_type ())
G_DECLARE_FINAL_TYPE (MgFailurePage, mg_failure_page, MG, FAILURE_PAGE, MgPanel)

/* Asks for the folder of @panel's trace, which a sandbox hides, and reads the trace from there. */
void mg_panel_ask_for_folder (MgPanel *panel);
