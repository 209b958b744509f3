/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-paths.h"
#include "app/mg-settings.h"
#include "app/mg-start-page.h"
#include "app/teach/mg-lessons.h"

#include <glib/gi18n.h>

#define MAX_RECENT 5

struct _MgStartPage
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
  GtkListBox *sample_list;
};

G_DEFINE_FINAL_TYPE (MgStartPage, mg_start_page, ADW_TYPE_BIN)

static AdwActionRow *
append_file (GtkListBox *list, const char *path, const char *title, const char *subtitle)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle != NULL ? subtitle : "", -1);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                    subtitle_markup, "activatable", TRUE, NULL);

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (row), g_variant_new_bytestring (path));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-path");

  gtk_list_box_append (list, GTK_WIDGET (row));
  return row;
}

static void
list_recent (MgStartPage *self)
{
  g_auto (GStrv) paths = mg_settings_dup_recent ();
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));
  for (guint i = 0; paths[i] != NULL && i < MAX_RECENT; i++)
    {
      g_autofree char *name = mg_paths_dup_display_name (paths[i]);
      g_autofree char *folder = mg_paths_dup_display_folder (paths[i]);

      g_object_set (append_file (self->recent_list, paths[i], name, folder), "title-lines", 1,
                    "subtitle-lines", 1, NULL);
    }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
}

static void
list_samples (MgStartPage *self)
{
  g_autofree char *folder = mg_paths_dup_samples ();
  g_autofree char *index_path = g_build_filename (folder, "index.ini", NULL);
  g_autoptr (GKeyFile) index = g_key_file_new ();
  g_auto (GStrv) files = NULL;

  g_key_file_load_from_file (index, index_path, G_KEY_FILE_NONE, NULL);
  files = g_key_file_get_groups (index, NULL);
  for (guint i = 0; files[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (folder, files[i], NULL);
      g_autofree char *name = g_key_file_get_string (index, files[i], "Name", NULL);
      g_autofree char *comment = g_key_file_get_string (index, files[i], "Comment", NULL);

      adw_action_row_add_suffix (append_file (self->sample_list, path, _ (name), _ (comment)),
                                 mg_lessons_create_button (files[i], _ (name)));
    }
}

static void
on_recent_changed (MgStartPage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    list_recent (self);
}

/* A window that starts on a trace never pays for these lists. */
static void
mg_start_page_map (GtkWidget *widget)
{
  MgStartPage *self = MG_START_PAGE (widget);

  if (gtk_list_box_get_row_at_index (self->sample_list, 0) == NULL)
    list_samples (self);
  list_recent (self);
  gtk_image_set_from_icon_name (self->icon, APP_ID);
  GTK_WIDGET_CLASS (mg_start_page_parent_class)->map (widget);
}

static void
mg_start_page_class_init (MgStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = mg_start_page_map;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, MgStartPage, icon);
  gtk_widget_class_bind_template_child (widget_class, MgStartPage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, MgStartPage, recent_list);
  gtk_widget_class_bind_template_child (widget_class, MgStartPage, sample_list);
}

static void
mg_start_page_init (MgStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (mg_settings_get (), "changed::recent-files",
                           G_CALLBACK (on_recent_changed), self, G_CONNECT_SWAPPED);
}
