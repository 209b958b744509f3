/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-view.h"

extern const MgView mg_view_parts;
extern const MgView mg_view_distribution;
extern const MgView mg_view_mode;
extern const MgView mg_view_variables;
extern const MgView mg_view_map;
extern const MgView mg_view_deviation;
extern const MgView mg_view_curves;
extern const MgView mg_view_overview;

/* The objection of the views that set values against each other. */
const char *mg_view_check_comparable (const MgAnalysis *analysis);
