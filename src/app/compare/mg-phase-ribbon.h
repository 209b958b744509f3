/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "analysis/compare/mg-comparison.h"
#include "chart/mg-chart.h"

/* Draws in @area, which lies between two charts of its own width, a band from each phase of the
 * upper chart to the same phase of the lower. The main phase is tinted. */
void mg_phase_ribbon_draw (GtkWidget *area, cairo_t *cr, const MgComparison *comparison,
                           MgChart *const charts[2]);

/* Marks, over the chart of one run, where its phases meet. */
void mg_phase_ribbon_draw_edges (GtkWidget *widget, cairo_t *cr, const MgComparison *comparison,
                                 guint run, const MgChart *chart);
