/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* Sets the plot in @body, and at its left the producer tree: an icicle of the groups that are tall
 * enough to see, then the names of as many rows as fit. */
void mg_tree_axis_lay_out (MgChart *chart, const MgRect *body);
void mg_tree_axis_describe (const MgChart *chart, const MgHit *hit, MgTip *tip);

/* How many of these rows the chart shows. */
guint mg_chart_count_rows_shown (const MgChart *self, guint first_row, guint n_rows);
/* From the top of some rows to their bottom, within the plot and snapped. */
MgRect mg_chart_get_rows_box (const MgChart *self, guint first_row, guint n_rows, double left,
                              double right);
