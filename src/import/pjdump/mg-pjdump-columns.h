/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/pjdump/mg-pjdump-scanner.h"

/* pj_dump leaves commas in names unquoted, and may add user-defined fields to a row, so a long row
 * can be read in two ways. Returns how many of the @n @columns make the name that starts at the
 * first, given that up to @n_after more always follow it. Sets @is_guess if nothing in them tells.
 */
guint mg_pjdump_columns_measure_name (const MgPjdumpColumn *columns, guint n, guint n_after,
                                      gboolean *is_guess);
