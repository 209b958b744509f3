/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "analysis/compare/mg-comparison.h"

/* Writes out a comparison in @box. The row of a phase activates "win.select-phase". */
void mg_comparison_sheet_fill (GtkBox *box, const MgComparison *comparison);
