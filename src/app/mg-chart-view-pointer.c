/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The mouse, the touchpad and the touch screen on a chart. */

#include "app/mg-chart-view-private.h"
#include "app/mg-navigation.h"

#include <math.h>

#define DRAG_THRESHOLD_PX 5
/* A drag that is flatter than this selects time alone. */
#define FLAT_DRAG_PX 12
#define ZOOM_PER_NOTCH 1.25
#define PAN_PER_NOTCH 0.1
#define PIXELS_PER_NOTCH 20
#define GESTURE_PAUSE_US (700 * G_TIME_SPAN_MILLISECOND)

static gboolean
has_flag (MgChartView *self, MgViewFlags flag)
{
  return mg_chart_view_is_live (self) && (mg_chart_get_spec (self->chart)->view->flags & flag) != 0;
}

gboolean
mg_chart_view_zoom_continues (MgChartView *self)
{
  gint64 now = g_get_monotonic_time ();
  gboolean continues = now - self->last_zoom_us < GESTURE_PAUSE_US;

  self->last_zoom_us = now;
  return continues;
}

static void
on_motion (MgChartView *self, double x, double y)
{
  self->pointer_inside = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  mg_chart_view_update_hover (self);
}

static void
on_leave (MgChartView *self)
{
  self->pointer_inside = FALSE;
  mg_chart_view_update_hover (self);
}

static gboolean
is_in_selection (MgChartView *self, double x, double y)
{
  const MgRegion *selection = mg_document_get_selection (mg_panel_get_document (self));
  const MgRect *plot = mg_chart_get_plot (self->chart);

  if (!has_flag (self, MG_VIEW_TIME_AXIS) || selection->start == selection->end ||
      y > plot->y + plot->height || x < mg_chart_get_x (self->chart, selection->start) ||
      x > mg_chart_get_x (self->chart, selection->end))
    return FALSE;
  return selection->n_rows == 0 || !has_flag (self, MG_VIEW_ROWS) ||
         mg_chart_get_row_at (self->chart, y) - selection->first_row < selection->n_rows;
}

static void
centre_zoom (MgChartView *self, double x)
{
  MgDocument *document = mg_panel_get_document (self);
  MgRegion zoom = mg_document_get_zoom (document);
  double span = zoom.end - zoom.start;

  mg_navigation_pan (document, &zoom,
                     (mg_chart_get_time_at (self->chart, x) - zoom.start) / span - 0.5, 0, FALSE);
}

static void
on_released (MgChartView *self, int n_press, double x, double y)
{
  MgHit hit;

  if (!mg_chart_view_is_live (self) || self->dragging)
    return;

  if (self->role == MG_CHART_ROLE_OVERVIEW)
    {
      if (n_press == 2)
        mg_document_zoom (mg_panel_get_document (self), NULL, FALSE);
      else
        centre_zoom (self, x);
      return;
    }

  /* The first click of a double one must leave in place the selection that the second zooms to. */
  mg_chart_pick (self->chart, x, y, &hit);
  if (n_press == 1 && hit.kind != MG_HIT_ITEM && is_in_selection (self, x, y))
    return;
  mg_chart_view_set_focus (self, NULL);
  mg_chart_view_pick (self, &hit, n_press == 2);
}

static void
on_secondary_pressed (MgChartView *self, int n_press, double x, double y)
{
  MgHit hit;

  if (!mg_chart_view_is_live (self) || self->role != MG_CHART_ROLE_MAIN)
    return;

  mg_chart_pick (self->chart, x, y, &hit);
  if (hit.kind != MG_HIT_LEGEND && !is_in_selection (self, x, y))
    mg_chart_view_pick (self, &hit, FALSE);
  mg_chart_view_show_menu (self, &hit, x, y);
}

static void
snap_to_slices (const MgSlicing *slicing, MgRegion *region)
{
  MgTime start = CLAMP (region->start, slicing->start, slicing->end);
  MgTime end = CLAMP (region->end, slicing->start, slicing->end);

  region->start = mg_slicing_get_edge (slicing, mg_slicing_index_at (slicing, start));
  region->end = mg_slicing_get_edge (slicing, mg_slicing_index_at (slicing, end) + 1);
}

static MgRegion
get_dragged_region (MgChartView *self, double x, double y, double dx, double dy)
{
  MgRegion region = {
    .start = mg_chart_get_time_at (self->chart, MIN (x, x + dx)),
    .end = mg_chart_get_time_at (self->chart, MAX (x, x + dx)),
  };

  if (!has_flag (self, MG_VIEW_READS_TRACE))
    snap_to_slices (mg_chart_get_spec (self->chart)->analysis->model->slicing, &region);
  if (has_flag (self, MG_VIEW_ROWS) && fabs (dy) >= FLAT_DRAG_PX)
    {
      region.first_row = mg_chart_get_row_at (self->chart, MIN (y, y + dy));
      region.n_rows = mg_chart_get_row_at (self->chart, MAX (y, y + dy)) - region.first_row + 1;
    }
  return region;
}

static void
on_drag_begin (MgChartView *self, double x, double y, GtkGestureSingle *gesture)
{
  MgDocument *document = mg_panel_get_document (self);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->dragging = FALSE;
  self->panning = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE;
  if (!has_flag (self, MG_VIEW_TIME_AXIS))
    return;

  self->gesture_zoom = mg_document_get_zoom (document);
  if (self->role == MG_CHART_ROLE_OVERVIEW && mg_document_is_zoomed_in_time (document))
    self->panning =
        x >= mg_chart_get_x (self->chart, self->gesture_zoom.start) - DRAG_THRESHOLD_PX &&
        x <= mg_chart_get_x (self->chart, self->gesture_zoom.end) + DRAG_THRESHOLD_PX;
}

static void
pan_by_drag (MgChartView *self, double dx, double dy, gboolean continues)
{
  const MgRect *plot = mg_chart_get_plot (self->chart);
  const MgRegion *zoom = &self->gesture_zoom;

  if (self->role == MG_CHART_ROLE_OVERVIEW)
    dx /= mg_chart_get_x (self->chart, zoom->end) - mg_chart_get_x (self->chart, zoom->start);
  else
    dx /= -plot->width;
  mg_navigation_pan (mg_panel_get_document (self), zoom, dx,
                     has_flag (self, MG_VIEW_ROWS) ? -dy / plot->height : 0, continues);
}

static void
on_drag_update (MgChartView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  gboolean continues = self->dragging;
  double x;
  double y;

  if (!mg_chart_view_is_live (self) || (!self->dragging && hypot (dx, dy) < DRAG_THRESHOLD_PX))
    return;

  self->dragging = TRUE;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (self->role == MG_CHART_ROLE_CURVES)
    {
      MgHit hit;

      if (mg_chart_pick (self->chart, x + dx, y, &hit) && hit.kind == MG_HIT_LEVEL)
        mg_chart_view_pick (self, &hit, FALSE);
    }
  else if (has_flag (self, MG_VIEW_TIME_AXIS))
    {
      MgRegion region = get_dragged_region (self, x, y, dx, dy);

      if (self->panning)
        pan_by_drag (self, dx, dy, continues);
      else if (self->role == MG_CHART_ROLE_OVERVIEW)
        self->band = region;
      else
        mg_document_select (mg_panel_get_document (self), &region);
      mg_chart_view_set_focus (self, NULL);
    }
}

static void
on_drag_end (MgChartView *self)
{
  MgRegion band = self->band;

  self->dragging = FALSE;
  self->band = (MgRegion){ 0 };
  band.first_row = self->gesture_zoom.first_row;
  band.n_rows = self->gesture_zoom.n_rows;
  if (band.start < band.end && mg_chart_view_is_live (self))
    mg_document_zoom (mg_panel_get_document (self), &band, FALSE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
get_anchor (MgChartView *self, double x)
{
  const MgRect *plot = mg_chart_get_plot (self->chart);

  return self->role == MG_CHART_ROLE_MAIN ? CLAMP ((x - plot->x) / plot->width, 0, 1) : 0.5;
}

static gboolean
on_scroll (MgChartView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  MgDocument *document = mg_panel_get_document (self);
  gboolean has_rows = has_flag (self, MG_VIEW_ROWS);
  gboolean continues;
  const MgRect *plot;
  MgRegion zoom;

  if (!has_flag (self, MG_VIEW_TIME_AXIS) || (dx == 0 && dy == 0))
    return GDK_EVENT_PROPAGATE;

  if (gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_SURFACE)
    {
      dx /= PIXELS_PER_NOTCH;
      dy /= PIXELS_PER_NOTCH;
    }
  continues = mg_chart_view_zoom_continues (self);
  plot = mg_chart_get_plot (self->chart);
  zoom = mg_document_get_zoom (document);

  if (state & GDK_SHIFT_MASK || fabs (dx) > fabs (dy))
    mg_navigation_pan (document, &zoom, (fabs (dx) > fabs (dy) ? dx : dy) * PAN_PER_NOTCH, 0,
                       continues);
  else if (has_rows && state & GDK_CONTROL_MASK)
    mg_navigation_scale_rows (document, pow (ZOOM_PER_NOTCH, dy),
                              CLAMP ((self->pointer_y - plot->y) / plot->height, 0, 1), continues);
  else if (has_rows && self->pointer_x < plot->x)
    mg_navigation_pan (document, &zoom, 0, dy * PAN_PER_NOTCH, continues);
  else
    mg_navigation_scale (document, pow (ZOOM_PER_NOTCH, dy), get_anchor (self, self->pointer_x),
                         continues);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (MgChartView *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinch_scale = 1;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (MgChartView *self, double scale, GtkGesture *gesture)
{
  double x;
  double y;

  if (!has_flag (self, MG_VIEW_TIME_AXIS) || scale <= 0 ||
      !gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    return;

  mg_navigation_scale (mg_panel_get_document (self), self->pinch_scale / scale,
                       get_anchor (self, x), mg_chart_view_zoom_continues (self));
  self->pinch_scale = scale;
}

static gpointer
add (MgChartView *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

static void
add_drag (MgChartView *self, guint button)
{
  gpointer drag = add (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));

  gtk_gesture_single_set_button (drag, button);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
}

void
mg_chart_view_add_pointer_input (MgChartView *self)
{
  gpointer controller;

  controller = add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  g_signal_connect_swapped (controller, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (controller, "leave", G_CALLBACK (on_leave), self);

  add_drag (self, GDK_BUTTON_PRIMARY);
  add_drag (self, GDK_BUTTON_MIDDLE);
  add (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  controller = add (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_secondary_pressed));
  gtk_gesture_single_set_button (controller, GDK_BUTTON_SECONDARY);

  add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
       G_CALLBACK (on_scroll));
  controller = add (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begin));
  g_signal_connect_swapped (controller, "scale-changed", G_CALLBACK (on_pinch), self);
}
