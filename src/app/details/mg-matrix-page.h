/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The messages in the selection, from each producer to each other. */
#define MG_TYPE_MATRIX_PAGE (mg_matrix_page_get_type ())
G_DECLARE_FINAL_TYPE (MgMatrixPage, mg_matrix_page, MG, MATRIX_PAGE, MgPanel)
