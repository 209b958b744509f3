/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-timeline-page.h"

#include <math.h>

#include "app/details/mg-ruler.h"
#include "app/details/mg-search-bar.h"
#include "app/details/mg-view-options.h"
#include "app/mg-navigation.h"
#include "chart/details/mg-details.h"

struct _MgTimelinePage
{
  MgPanel parent_instance;

  MgSearchBar *search;
  GtkToggleButton *ruler_button;
  MgChartView *view;
  GtkWidget *scrollbar;
  GtkAdjustment *rows;

  GActionMap *options;
  gboolean has_toggled; /* the keyboard's place is to follow this group into the next chart */
  char *toggled_path;
};

G_DEFINE_FINAL_TYPE (MgTimelinePage, mg_timeline_page, MG_TYPE_PANEL)

void
mg_timeline_page_show_match (MgTimelinePage *self, const MgRegion *region)
{
  mg_search_bar_step (self->search, MG_SEARCH_NEXT, region);
  mg_search_bar_focus (self->search);
}

static gboolean
on_picked (MgTimelinePage *self, const MgHit *hit)
{
  g_autofree char *path = NULL;
  gboolean is_collapsed;

  if (!mg_timeline_get_group (mg_chart_view_get_chart (self->view), hit, &path, &is_collapsed))
    return FALSE;

  self->has_toggled =
      gtk_window_get_focus_visible (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  g_free (self->toggled_path);
  self->toggled_path = g_strdup (path);
  if (path == NULL)
    mg_view_options_set (self, MG_OPTION_OTHERS, is_collapsed ? "yes" : "no", NULL);
  else if (g_strcmp0 (mg_view_options_get (self, MG_OPTION_GROUPS), "collapsed") == 0)
    mg_view_options_include (self, MG_OPTION_EXPAND, path, is_collapsed);
  else
    mg_view_options_include (self, MG_OPTION_COLLAPSE, path, !is_collapsed);
  return TRUE;
}

static void
on_drawn (MgTimelinePage *self)
{
  const MgChart *chart = mg_chart_view_get_chart (self->view);
  MgHit hit;

  if (self->has_toggled && chart != NULL &&
      mg_timeline_find_group (chart, self->toggled_path, &hit))
    mg_chart_view_set_focus (self->view, &hit);
  self->has_toggled = FALSE;
}

static void
on_scrolled (MgTimelinePage *self)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  if (request == NULL || request->n_rows == 0)
    return;
  request->first_row = lround (gtk_adjustment_get_value (self->rows));
  mg_document_set_request (mg_panel_get_document (self), request);
}

static void
activate_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgTimelinePage *self = MG_TIMELINE_PAGE (widget);

  if (g_str_equal (action, "timeline.find"))
    mg_search_bar_focus (self->search);
  else if (g_str_equal (action, "timeline.next"))
    mg_search_bar_step (self->search, MG_SEARCH_NEXT, NULL);
  else if (g_str_equal (action, "timeline.previous"))
    mg_search_bar_step (self->search, MG_SEARCH_PREVIOUS, NULL);
  else
    mg_search_bar_step (self->search, MG_SEARCH_LONGEST, NULL);
}

static void
activate_ruler (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkToggleButton *button = MG_TIMELINE_PAGE (widget)->ruler_button;

  gtk_toggle_button_set_active (button, !gtk_toggle_button_get_active (button));
}

static void
activate_groups (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_view_options_set (widget, MG_OPTION_GROUPS,
                       g_str_equal (action, "timeline.collapse-all") ? "collapsed" : NULL,
                       MG_OPTION_COLLAPSE, NULL, MG_OPTION_EXPAND, NULL, NULL);
}

static void
activate_scale_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (mg_panel_get_analysis (widget) != NULL)
    mg_navigation_scale_rows (mg_panel_get_document (widget),
                              g_str_equal (action, "timeline.taller") ? 0.5 : 2, 0.5, FALSE);
}

static void
mg_timeline_page_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgTimelinePage *self = MG_TIMELINE_PAGE (panel);
  const MgAnalysis *analysis = mg_document_get_analysis (document);
  MgRegion zoom = mg_document_get_zoom (document);

  if (analysis == NULL || !(changes & (MG_CHANGE_REQUEST | MG_CHANGE_ANALYSIS)))
    return;

  mg_view_options_update_actions (self, self->options);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "timeline.taller",
                                 (zoom.n_rows ?: analysis->tree->n_rows) > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "timeline.shorter", zoom.n_rows > 0);
  gtk_widget_set_visible (self->scrollbar, zoom.n_rows > 0);
  gtk_adjustment_configure (self->rows, zoom.first_row, 0, analysis->tree->n_rows, 1, zoom.n_rows,
                            zoom.n_rows);
}

static void
mg_timeline_page_finalize (GObject *object)
{
  g_free (MG_TIMELINE_PAGE (object)->toggled_path);
  G_OBJECT_CLASS (mg_timeline_page_parent_class)->finalize (object);
}

static void
mg_timeline_page_class_init (MgTimelinePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_timeline_page_finalize;
  MG_PANEL_CLASS (klass)->update = mg_timeline_page_update;
  g_type_ensure (MG_TYPE_CHART_VIEW);
  g_type_ensure (MG_TYPE_SEARCH_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/details/mg-timeline-page.ui");
  gtk_widget_class_bind_template_child (widget_class, MgTimelinePage, search);
  gtk_widget_class_bind_template_child (widget_class, MgTimelinePage, ruler_button);
  gtk_widget_class_bind_template_child (widget_class, MgTimelinePage, view);
  gtk_widget_class_bind_template_child (widget_class, MgTimelinePage, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, MgTimelinePage, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_drawn);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);

  gtk_widget_class_install_action (widget_class, "timeline.find", NULL, activate_search);
  gtk_widget_class_install_action (widget_class, "timeline.next", NULL, activate_search);
  gtk_widget_class_install_action (widget_class, "timeline.previous", NULL, activate_search);
  gtk_widget_class_install_action (widget_class, "timeline.longest", NULL, activate_search);
  gtk_widget_class_install_action (widget_class, "timeline.ruler", NULL, activate_ruler);
  gtk_widget_class_install_action (widget_class, "timeline.collapse-all", NULL, activate_groups);
  gtk_widget_class_install_action (widget_class, "timeline.expand-all", NULL, activate_groups);
  gtk_widget_class_install_action (widget_class, "timeline.taller", NULL, activate_scale_rows);
  gtk_widget_class_install_action (widget_class, "timeline.shorter", NULL, activate_scale_rows);
}

static void
mg_timeline_page_init (MgTimelinePage *self)
{
  static const MgOptionAction options[] = {
    { "states", "yes", "no", TRUE },
    { "events", "yes", "no", TRUE },
    { "variables", "yes", "no", TRUE },
    { "messages", "yes", "no", TRUE },
    { NULL },
  };

  self->options = mg_view_options_add_actions (self, options);
  gtk_widget_init_template (GTK_WIDGET (self));
  mg_search_bar_set_view (self->search, self->view);
  mg_ruler_attach (self->view, self->ruler_button);
}
