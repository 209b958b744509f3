/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* A column of stacked areas for each part, in a panel for each unit. These make up the class of
 * any view that is drawn so. */
gboolean mg_stacks_lay_out (MgChart *chart, MgProgress *progress, GError **error);
void mg_stacks_free (gpointer state);
gboolean mg_stacks_pick (const MgChart *chart, double x, double y, MgHit *hit);
gboolean mg_stacks_move (const MgChart *chart, MgMove move, MgHit *hit);
void mg_stacks_describe (const MgChart *chart, const MgHit *hit, MgTip *tip);

/* Fills the plot, which is already set, with a quiet stack for each slice and no text. */
void mg_stacks_lay_out_sketch (MgChart *chart);
