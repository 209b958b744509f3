/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* "How Was This Computed?": the microscopic model, over the arithmetic of the selected part. */
#define MG_TYPE_MODEL_PAGE (mg_model_page_get_type ())
G_DECLARE_FINAL_TYPE (MgModelPage, mg_model_page, MG, MODEL_PAGE, MgPanel)
