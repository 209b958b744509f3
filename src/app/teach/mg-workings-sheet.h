/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "analysis/lesson/mg-workings.h"

/* Writes out in @box the formulas for a part, with its numbers put in. */
void mg_workings_sheet_fill (GtkBox *box, const MgWorkings *workings);
