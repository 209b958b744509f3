/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/details/mg-ruler.h"

#include "app/details/mg-view-options.h"
#include "chart/details/mg-details.h"

#define DRAG_THRESHOLD_PX 4

static gboolean
is_measuring (MgChartView *view)
{
  return gtk_toggle_button_get_active (g_object_get_data (G_OBJECT (view), "ruler-button")) &&
         mg_chart_view_get_chart (view) != NULL;
}

static void
set_end (MgChartView *view, const char *option, MgTime time)
{
  char text[MG_CLOCK_BUFFER_SIZE];

  mg_view_options_set (
      view, option, mg_clock_format (&mg_panel_get_analysis (view)->trace->clock, time, -1, text),
      NULL);
}

/* A ruler of no length waits for its other end. */
static gboolean
is_waiting (MgChartView *view)
{
  const char *from = mg_view_options_get (view, MG_OPTION_RULER_FROM);

  return from != NULL && g_strcmp0 (from, mg_view_options_get (view, MG_OPTION_RULER_TO)) == 0;
}

static void
put_point (MgChartView *view, MgTime time)
{
  if (!is_waiting (view))
    set_end (view, MG_OPTION_RULER_FROM, time);
  set_end (view, MG_OPTION_RULER_TO, time);
}

static void
on_drag_begin (GtkGesture *gesture, double x, double y, MgChartView *view)
{
  const MgChart *chart = mg_chart_view_get_chart (view);
  const MgRect *plot = is_measuring (view) ? mg_chart_get_plot (chart) : NULL;

  if (plot == NULL || x < plot->x || y > plot->y + plot->height)
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (GTK_WIDGET (view));
  put_point (view, mg_timeline_snap (chart, x, y));
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, MgChartView *view)
{
  double x, y;

  if (is_measuring (view) && ABS (dx) >= DRAG_THRESHOLD_PX &&
      gtk_gesture_drag_get_start_point (gesture, &x, &y))
    set_end (view, MG_OPTION_RULER_TO,
             mg_timeline_snap (mg_chart_view_get_chart (view), x + dx, y + dy));
}

/* From the start of the first thing to the end of the second. */
static gboolean
on_picked (MgChartView *view, const MgHit *hit, gboolean activated)
{
  if (!is_measuring (view) || activated || hit->kind != MG_HIT_ITEM ||
      hit->area.x + hit->area.width < mg_chart_get_plot (mg_chart_view_get_chart (view))->x)
    return FALSE;
  put_point (view, is_waiting (view) ? hit->end : hit->start);
  return TRUE;
}

static void
on_toggled (GtkToggleButton *button, MgChartView *view)
{
  MgDocument *document = mg_panel_get_document (view);
  MgRegion selection;

  if (!is_measuring (view))
    {
      mg_view_options_set (view, MG_OPTION_RULER_FROM, NULL, MG_OPTION_RULER_TO, NULL, NULL);
      return;
    }
  selection = *mg_document_get_selection (document);
  if (selection.start < selection.end)
    {
      set_end (view, MG_OPTION_RULER_FROM, selection.start);
      set_end (view, MG_OPTION_RULER_TO, selection.end);
      mg_document_select (document, NULL);
    }
}

/* A saved analysis can bring a ruler with it, and a screen reader cannot see one. */
static void
on_drawn (MgChartView *view, GtkToggleButton *button)
{
  const MgChart *chart = mg_chart_view_get_chart (view);
  const char *length = chart != NULL ? mg_timeline_get_ruler_text (chart) : "";

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  length, -1);
  if (*length != '\0' && mg_view_options_get (view, MG_OPTION_RULER_FROM) != NULL)
    gtk_toggle_button_set_active (button, TRUE);
}

void
mg_ruler_attach (MgChartView *view, GtkToggleButton *button)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_object_set_data (G_OBJECT (view), "ruler-button", button);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), view);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), view);
  gtk_widget_add_controller (GTK_WIDGET (view), GTK_EVENT_CONTROLLER (drag));
  g_signal_connect (view, "picked", G_CALLBACK (on_picked), NULL);
  g_signal_connect_object (view, "drawn", G_CALLBACK (on_drawn), button, 0);
  g_signal_connect_object (button, "toggled", G_CALLBACK (on_toggled), view, 0);
}
