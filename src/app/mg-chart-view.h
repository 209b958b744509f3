/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* Shows any view of the document, drawn in a thread, with tooltips and a keyboard focus. On a time
 * axis it selects, zooms and pans; on a legend it hides values.
 *
 * Its "view" is a name from the table of views; NULL shows the document's space operator. Its
 * "legend" says whether one is drawn. Pages with more to offer use these signals:
 *
 *   void prepare (MgChartView *, MgChartSpec *spec);
 *     may change what is about to be drawn; call mg_chart_view_invalidate() to be asked again
 *   void drawn (MgChartView *);
 *     there is a new chart
 *   gboolean picked (MgChartView *, const MgHit *hit, gboolean activated);
 *     a click or Space, or with @activated a double click or Enter; TRUE stops the usual response
 *   void draw-overlay (MgChartView *, cairo_t *cr);
 *     paints over the chart; call gtk_widget_queue_draw() to be asked again */
#define MG_TYPE_CHART_VIEW (mg_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (MgChartView, mg_chart_view, MG, CHART_VIEW, MgPanel)

/* The chart on screen, in the widget's coordinates; NULL until there is one. */
MgChart *mg_chart_view_get_chart (MgChartView *self);
void mg_chart_view_invalidate (MgChartView *self);
/* Moves the keyboard's place, which a screen reader then speaks; NULL clears it. */
void mg_chart_view_set_focus (MgChartView *self, const MgHit *hit);
