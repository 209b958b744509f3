/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* Fills in the chart's styles and ranking, for a view of the model. */
void mg_legend_style_values (MgChart *chart);
/* An entry for each of the model's values; call it once those that are seen are marked. Returns
 * how many are neither seen nor hidden. */
guint mg_legend_add_values (MgChart *chart);

/* For a view of the trace: an entry for one of its values. @share is below 0 for none. */
void mg_legend_add_value (MgChart *chart, guint32 value, double share);
/* An entry that is no value; these come last. */
void mg_legend_add_key (MgChart *chart, const char *label, MgSwatch swatch, MgColor color);

/* Sets the entries along the foot of @area, starting at its left, and returns their height. */
double mg_legend_lay_out (MgChart *chart, const MgRect *area);
void mg_legend_describe (const MgChart *chart, const MgHit *hit, MgTip *tip);

/* The hatched grey that stands for several values. */
void mg_legend_fill_other (MgScene *scene, const MgTheme *theme, const MgRect *box);
