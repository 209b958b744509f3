/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* What an empty window offers: Open, recent files and the samples. */
#define MG_TYPE_START_PAGE (mg_start_page_get_type ())
G_DECLARE_FINAL_TYPE (MgStartPage, mg_start_page, MG, START_PAGE, AdwBin)
