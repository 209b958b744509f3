/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "analysis/mg-request.h"

/* Two runs, one above the other, beside what accounts for their difference. */
#define MG_TYPE_COMPARISON_WINDOW (mg_comparison_window_get_type ())
G_DECLARE_FINAL_TYPE (MgComparisonWindow, mg_comparison_window, MG, COMPARISON_WINDOW,
                      AdwApplicationWindow)

/*  Both runs are measured as @request says. */
void mg_comparison_window_present (const MgRequest *request, const char *const *first,
                                   const char *const *second);
