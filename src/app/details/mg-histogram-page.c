/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-histogram-page.h"

#include "app/details/mg-timeline-page.h"
#include "app/details/mg-view-options.h"
#include "app/mg-chart-view.h"
#include "chart/details/mg-details.h"

#define DRAG_THRESHOLD_PX 5

struct _MgHistogramPage
{
  MgPanel parent_instance;

  GtkEditable *filter;
  GtkWidget *show_button;
  MgChartView *view;

  GActionMap *options;
  double anchor_x; /* of the bin that was picked last */
};

G_DEFINE_FINAL_TYPE (MgHistogramPage, mg_histogram_page, MG_TYPE_PANEL)

/* Empty bins pick nothing. Returns whether these held anything. */
static gboolean
pick_bins (MgHistogramPage *self, const MgHit *from, const MgHit *to)
{
  const MgChart *chart = mg_chart_view_get_chart (self->view);
  const MgTrace *trace = mg_chart_get_spec (chart)->analysis->trace;
  MgBinContents contents = mg_histogram_get_contents (chart, from, to);
  g_autofree char *shortest =
      contents.count > 0 ? mg_details_dup_duration (trace, contents.shortest) : NULL;
  g_autofree char *longest =
      contents.count > 0 ? mg_details_dup_duration (trace, contents.longest) : NULL;

  mg_view_options_set (self, MG_OPTION_FIND, contents.count > 0 ? contents.name : NULL,
                       MG_OPTION_SHORTEST, shortest, MG_OPTION_LONGEST, longest, NULL);
  return contents.count > 0;
}

static MgRegion
get_region (MgHistogramPage *self)
{
  MgDocument *document = mg_panel_get_document (self);
  const MgRegion *selection = mg_document_get_selection (document);

  return selection->start < selection->end ? *selection : mg_document_get_zoom (document);
}

static void
on_show (MgHistogramPage *self)
{
  GtkStack *pages = GTK_STACK (gtk_widget_get_parent (GTK_WIDGET (self)));
  MgRegion region = get_region (self);

  mg_document_set_view (mg_panel_get_document (self), mg_view_timeline.name);
  mg_timeline_page_show_match (
      MG_TIMELINE_PAGE (gtk_stack_get_child_by_name (pages, mg_view_timeline.name)), &region);
}

static gboolean
is_shift_down (MgHistogramPage *self)
{
  GdkDevice *keyboard = gdk_seat_get_keyboard (
      gdk_display_get_default_seat (gtk_widget_get_display (GTK_WIDGET (self))));

  return keyboard != NULL && gdk_device_get_modifier_state (keyboard) & GDK_SHIFT_MASK;
}

static gboolean
on_picked (MgHistogramPage *self, const MgHit *hit, gboolean activated)
{
  MgHit from;

  if (hit->kind != MG_HIT_ITEM)
    return hit->kind == MG_HIT_NONE;

  if (!is_shift_down (self) ||
      !mg_chart_pick (mg_chart_view_get_chart (self->view), self->anchor_x,
                      hit->area.y + hit->area.height / 2, &from) ||
      from.kind != MG_HIT_ITEM)
    from = *hit;
  self->anchor_x = from.area.x + from.area.width / 2;
  if (pick_bins (self, &from, hit) && activated)
    on_show (self);
  return TRUE;
}

static void
on_drag_update (MgHistogramPage *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const MgChart *chart = mg_chart_view_get_chart (self->view);
  const MgRect *plot;
  MgHit from, to;
  double x, y;

  if (chart == NULL || ABS (dx) < DRAG_THRESHOLD_PX ||
      !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  plot = mg_chart_get_plot (chart);
  if (mg_chart_pick (chart, x, y, &from) && from.kind == MG_HIT_ITEM &&
      mg_chart_pick (chart, CLAMP (x + dx, plot->x, plot->x + plot->width - 1), y, &to))
    pick_bins (self, &from, &to);
}

static void
on_filter_changed (MgHistogramPage *self)
{
  const char *text = gtk_editable_get_text (self->filter);

  if (!g_str_equal (text, mg_view_options_get (self, MG_OPTION_VALUE) ?: ""))
    mg_view_options_set (self, MG_OPTION_VALUE, *text != '\0' ? text : NULL, NULL);
}

static void
mg_histogram_page_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgHistogramPage *self = MG_HISTOGRAM_PAGE (panel);

  mg_view_options_update_actions (self, self->options);
  gtk_widget_set_sensitive (self->show_button, mg_view_options_get (self, MG_OPTION_FIND) != NULL);
  if (changes & MG_CHANGE_SOURCE)
    {
      g_autofree char *text =
          g_utf8_make_valid (mg_view_options_get (self, MG_OPTION_VALUE) ?: "", -1);

      gtk_editable_set_text (self->filter, text);
    }
}

static void
mg_histogram_page_class_init (MgHistogramPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_histogram_page_update;
  g_type_ensure (MG_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/margay/details/mg-histogram-page.ui");
  gtk_widget_class_bind_template_child (widget_class, MgHistogramPage, filter);
  gtk_widget_class_bind_template_child (widget_class, MgHistogramPage, show_button);
  gtk_widget_class_bind_template_child (widget_class, MgHistogramPage, view);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
}

static void
mg_histogram_page_init (MgHistogramPage *self)
{
  static const MgOptionAction options[] = {
    { "durations", "log", "linear", TRUE },
    { "counts", "linear", "log", FALSE },
    { NULL },
  };

  self->options = mg_view_options_add_actions (self, options);
  gtk_widget_init_template (GTK_WIDGET (self));
}
