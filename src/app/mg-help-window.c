/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-help-window.h"
#include "app/mg-markdown.h"

#define MANUAL "/margay/docs/"
#define PAGE_KEY "page"

#define MG_TYPE_HELP_WINDOW (mg_help_window_get_type ())
G_DECLARE_FINAL_TYPE (MgHelpWindow, mg_help_window, MG, HELP_WINDOW, AdwWindow)

struct _MgHelpWindow
{
  AdwWindow parent_instance;

  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;
};

G_DEFINE_FINAL_TYPE (MgHelpWindow, mg_help_window, ADW_TYPE_WINDOW)

/* Resources end in a NUL, and last as long as the program. */
static const char *
get_text (const char *name)
{
  g_autofree char *path = g_strconcat (MANUAL, name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return g_bytes_get_data (bytes, NULL);
}

/* Only links that leave the manual go to the desktop's browser. */
static gboolean
on_link (MgHelpWindow *self, const char *uri)
{
  g_autofree char *name = g_strndup (uri, strcspn (uri, "#"));
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->contents, i)) != NULL; i++)
    if (g_str_equal (g_object_get_data (G_OBJECT (row), PAGE_KEY), name))
      gtk_list_box_select_row (self->contents, row);
  return g_uri_peek_scheme (uri) == NULL;
}

static void
on_row_selected (MgHelpWindow *self, GObject *row)
{
  if (row == NULL)
    return;
  adw_clamp_set_child (self->clamp,
                       mg_markdown_render (get_text (g_object_get_data (row, PAGE_KEY)), MANUAL,
                                           G_CALLBACK (on_link), self));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
add_page (MgHelpWindow *self, const char *name)
{
  const char *heading = get_text (name) + strspn (get_text (name), "# ");
  g_autofree char *title = g_strndup (heading, strcspn (heading, "\n"));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE,
                                   "max-width-chars", 22, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  g_object_set_data_full (G_OBJECT (row), PAGE_KEY, g_strdup (name), g_free);
  gtk_list_box_append (self->contents, row);
}

static void
mg_help_window_class_init (MgHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, MgHelpWindow, contents);
  gtk_widget_class_bind_template_child (widget_class, MgHelpWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, MgHelpWindow, clamp);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
mg_help_window_init (MgHelpWindow *self)
{
  g_auto (GStrv) names = g_strsplit (MANUAL_CONTENTS, " ", -1);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; names[i] != NULL; i++)
    add_page (self, names[i]);
  gtk_list_box_select_row (self->contents, gtk_list_box_get_row_at_index (self->contents, 0));
}

void
mg_help_window_present (GtkApplication *application)
{
  GList *window = gtk_application_get_windows (application);

  while (window != NULL && !MG_IS_HELP_WINDOW (window->data))
    window = window->next;
  gtk_window_present (window != NULL
                          ? window->data
                          : g_object_new (MG_TYPE_HELP_WINDOW, "application", application, NULL));
}
