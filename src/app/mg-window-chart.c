/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window's actions on the picture: zoom, detail, pages and values. */

#include "app/mg-colors.h"
#include "app/mg-navigation.h"
#include "app/mg-producer-panel.h"
#include "app/mg-window-private.h"

#define ZOOM_STEP 2.0
#define MAX_PAGE_KEYS 9

static MgDocument *
get_document (GtkWidget *widget)
{
  return mg_window_get_document (MG_WINDOW (widget));
}

static gboolean
has_selection (MgDocument *document)
{
  return mg_document_get_selection (document)->start < mg_document_get_selection (document)->end;
}

static void
activate_zoom_in (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (has_selection (get_document (widget)))
    mg_navigation_zoom_to_selection (get_document (widget));
  else
    mg_navigation_scale (get_document (widget), 1 / ZOOM_STEP, 0.5, FALSE);
}

static void
activate_zoom_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_navigation_scale (get_document (widget), ZOOM_STEP, 0.5, FALSE);
  mg_navigation_scale_rows (get_document (widget), ZOOM_STEP, 0.5,
                            mg_document_can_go (get_document (widget), -1));
}

static void
activate_zoom_reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_document_zoom (get_document (widget), NULL, FALSE);
}

static void
activate_go (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_document_go (get_document (widget), g_str_equal (action, "win.back") ? -1 : 1);
}

static void
activate_step_detail (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_navigation_step_level (get_document (widget),
                            g_str_equal (action, "win.more-detail") ? 1 : -1);
}

static void
activate_default_detail (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_document_set_level (get_document (widget), MG_NONE);
}

static void
activate_keep_producers (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = get_document (widget);
  const MgRegion *selection = mg_document_get_selection (document);
  g_autoptr (MgProducerSet) set = mg_producer_tree_dup_set (
      mg_document_get_analysis (document)->tree, selection->first_row, selection->n_rows);

  mg_producers_replace (document, set);
}

static void
activate_escape (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = get_document (widget);

  if (mg_worker_get_slow (mg_document_get_worker (document)))
    mg_document_cancel (document);
  else if (has_selection (document))
    mg_document_select (document, NULL);
  else
    mg_window_set_presenting (MG_WINDOW (widget), FALSE);
}

static void
activate_timeline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = get_document (widget);
  gboolean is_shown = g_strcmp0 (mg_document_get_request (document)->view, "timeline") == 0;

  mg_document_set_view (document, is_shown ? NULL : "timeline");
  if (!is_shown)
    mg_navigation_zoom_to_selection (document);
  mg_window_focus_chart (MG_WINDOW (widget));
}

static void
activate_explain (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = get_document (widget);
  gboolean is_shown = g_strcmp0 (mg_document_get_request (document)->view, "model") == 0;

  mg_document_set_view (document, is_shown ? NULL : "model");
  mg_window_focus_chart (MG_WINDOW (widget));
}

static void
activate_page (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkSelectionModel) pages =
      gtk_stack_get_pages (mg_stage_get_pages (MG_WINDOW (widget)->stage));

  if (g_variant_get_uint32 (parameter) < g_list_model_get_n_items (G_LIST_MODEL (pages)))
    gtk_selection_model_select_item (pages, g_variant_get_uint32 (parameter), TRUE);
  mg_window_focus_chart (MG_WINDOW (widget));
}

static MgColor
find_color (const MgChart *chart, const char *name)
{
  guint n_entries = 0;
  const MgLegendEntry *entries = chart != NULL ? mg_chart_get_legend (chart, &n_entries) : NULL;

  for (guint i = 0; i < n_entries; i++)
    if (g_strcmp0 (entries[i].name, name) == 0)
      return entries[i].color;
  return MG_NO_COLOR;
}

static void
activate_value (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);

  if (g_str_equal (action, "win.toggle-value"))
    mg_colors_toggle (get_document (widget), name);
  else if (g_str_equal (action, "win.isolate-value"))
    mg_colors_isolate (get_document (widget), name);
  else
    mg_colors_choose (get_document (widget), name,
                      find_color (mg_window_get_chart (MG_WINDOW (widget)), name),
                      GTK_WINDOW (widget));
}

static void
activate_show_all_values (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_colors_show_all (get_document (widget));
}

void
mg_window_update_chart_actions (MgWindow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  MgDocument *document = get_document (widget);
  const MgRequest *request = document != NULL ? mg_document_get_request (document) : NULL;
  gboolean ready = document != NULL && mg_document_get_analysis (document) != NULL;

  gtk_widget_action_set_enabled (widget, "win.back",
                                 document != NULL && mg_document_can_go (document, -1));
  gtk_widget_action_set_enabled (widget, "win.forward",
                                 document != NULL && mg_document_can_go (document, 1));
  gtk_widget_action_set_enabled (widget, "win.zoom-in", ready);
  gtk_widget_action_set_enabled (widget, "win.zoom-selection", ready && has_selection (document));
  gtk_widget_action_set_enabled (widget, "win.zoom-out", ready && mg_document_is_zoomed (document));
  gtk_widget_action_set_enabled (widget, "win.zoom-reset",
                                 ready && mg_document_is_zoomed (document));
  gtk_widget_action_set_enabled (widget, "win.more-detail", ready);
  gtk_widget_action_set_enabled (widget, "win.less-detail", ready);
  gtk_widget_action_set_enabled (widget, "win.default-detail",
                                 ready && (request->p != MG_NO_P || request->n_parts > 0));
  gtk_widget_action_set_enabled (widget, "win.keep-producers",
                                 ready && mg_document_get_selection (document)->n_rows > 0);
  gtk_widget_action_set_enabled (widget, "win.show-all-values",
                                 ready && (request->hidden != NULL || request->isolated != NULL));
  gtk_widget_action_set_enabled (widget, "win.explain", ready);
  gtk_widget_action_set_enabled (widget, "win.page", ready);
  gtk_widget_set_sensitive (GTK_WIDGET (self->top_switcher), ready);
  gtk_widget_set_sensitive (GTK_WIDGET (self->bottom_switcher), ready);
  gtk_widget_action_set_enabled (widget, "win.show-timeline",
                                 ready && mg_document_get_source (document)->saved == NULL &&
                                     mg_view_find ("timeline") != NULL);
  gtk_widget_action_set_enabled (widget, "win.escape", document != NULL);
  gtk_widget_action_set_enabled (widget, "win.present", ready || self->presenting);
}

void
mg_window_class_add_chart_actions (GtkWidgetClass *klass)
{
  mg_window_class_add_action (klass, "win.back", "<Alt>Left", activate_go);
  mg_window_class_add_action (klass, "win.forward", "<Alt>Right", activate_go);
  mg_window_class_add_action (klass, "win.zoom-in", "<Control>plus|<Control>equal|<Control>KP_Add",
                              activate_zoom_in);
  mg_window_class_add_action (klass, "win.zoom-selection", NULL, activate_zoom_in);
  mg_window_class_add_action (klass, "win.zoom-out", "<Control>minus|<Control>KP_Subtract",
                              activate_zoom_out);
  mg_window_class_add_action (klass, "win.zoom-reset", "<Control>0", activate_zoom_reset);
  mg_window_class_add_action (klass, "win.more-detail", "plus|equal|KP_Add", activate_step_detail);
  mg_window_class_add_action (klass, "win.less-detail", "minus|KP_Subtract", activate_step_detail);
  mg_window_class_add_action (klass, "win.default-detail", "<Control>d", activate_default_detail);
  mg_window_class_add_action (klass, "win.keep-producers", NULL, activate_keep_producers);
  mg_window_class_add_action (klass, "win.escape", "Escape", activate_escape);
  mg_window_class_add_action (klass, "win.show-timeline", "t", activate_timeline);
  mg_window_class_add_action (klass, "win.explain", "h", activate_explain);
  mg_window_class_add_action (klass, "win.show-all-values", NULL, activate_show_all_values);
  gtk_widget_class_install_action (klass, "win.toggle-value", "s", activate_value);
  gtk_widget_class_install_action (klass, "win.isolate-value", "s", activate_value);
  gtk_widget_class_install_action (klass, "win.recolor-value", "s", activate_value);
  gtk_widget_class_install_action (klass, "win.page", "u", activate_page);
  for (guint i = 0; i < MAX_PAGE_KEYS; i++)
    gtk_widget_class_add_binding_action (klass, GDK_KEY_1 + i, GDK_ALT_MASK, "win.page", "u", i);
}
