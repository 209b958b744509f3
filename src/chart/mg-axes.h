/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"
#include "chart/mg-ticks.h"

/* For a plot with one scale a side: places the frame and both axes, and sets the chart's plot.
 * @x is NULL for time, and @y for no axis. */
void mg_axes_lay_out (MgChart *chart, const MgScale *x, const MgScale *y);

/* The steps of that, for views with rows or several panels. */

/* Places the caption and the legend, and the x axis but for its ticks. Returns what is left for the
 * plot and the y axis. */
MgRect mg_axes_lay_out_frame (MgChart *chart, const MgScale *x);
/* The room that a y axis takes at the left of a panel, and above it. */
double mg_axes_measure_y (MgChart *chart, const MgScale *y, double height);
double mg_axes_measure_y_title (const MgChart *chart, const MgScale *y);
/* Makes the plot @body less these margins. */
void mg_axes_set_plot (MgChart *chart, const MgRect *body, double left, double top);
void mg_axes_add_x (MgChart *chart, const MgScale *x);
/* With its grid; returns the box of the title. */
MgRect mg_axes_add_y (MgChart *chart, const MgScale *y, const MgRect *panel);

/* The blank at the chart's left and right. */
double mg_axes_get_margin (const MgChart *chart);
/* About the height that the plot will have, for choices that the legend depends on. */
double mg_axes_guess_height (const MgChart *chart);

static inline double
mg_scale_get_x (const MgScale *self, const MgRect *panel, double amount)
{
  return panel->x + panel->width * mg_scale_get_place (self, amount);
}

static inline double
mg_scale_get_y (const MgScale *self, const MgRect *panel, double amount)
{
  return panel->y + panel->height * (1 - mg_scale_get_place (self, amount));
}
