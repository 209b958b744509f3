/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window's actions on files: opening, dropping, saving, exporting and closing. */

#include "config.h"

#include "analysis/mg-options.h"
#include "analysis/mg-output.h"
#include "analysis/mg-saved-analysis.h"
#include "app/compare/mg-compare-dialog.h"
#include "app/mg-export-dialog.h"
#include "app/mg-file-dialog.h"
#include "app/mg-paths.h"
#include "app/mg-settings.h"
#include "app/mg-toast.h"
#include "app/mg-window-private.h"

#include <glib/gi18n.h>

#define MAX_RECENT_IN_MENU 8

typedef struct
{
  MgRequest *request;
  char *path;
} Saving;

static void
open_each (gpointer self, const char *const *paths)
{
  for (guint i = 0; paths[i] != NULL; i++)
    mg_window_open_path (self, paths[i]);
}

static void
open_as_one (gpointer self, const char *const *paths)
{
  g_autoptr (MgRequest) request = mg_request_new ();

  request->paths = g_strdupv ((GStrv) paths);
  mg_window_open (self, request);
}

static void
activate_open (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_file_dialog_run (widget, MG_FILE_DIALOG_OPEN_SEVERAL, _ ("Open Trace"), NULL, open_each);
}

static void
activate_open_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_file_dialog_run (widget, MG_FILE_DIALOG_FOLDER, _ ("Open Folder"), NULL, open_each);
}

static void
activate_open_as_one (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_file_dialog_run (widget, MG_FILE_DIALOG_OPEN_SEVERAL, _ ("Open Files as One Trace"), NULL,
                      open_as_one);
}

static void
activate_open_path (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *path = g_variant_dup_bytestring (parameter, NULL);

  mg_window_open_path (MG_WINDOW (widget), path);
}

static void
activate_start_page (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_window_show_document (MG_WINDOW (widget), NULL);
}

static void
activate_refresh (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_document_reload (mg_window_get_document (MG_WINDOW (widget)), NULL);
}

static void
activate_close_trace (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = mg_window_get_document (MG_WINDOW (widget));

  if (document != NULL)
    mg_window_close_document (MG_WINDOW (widget), document);
  else
    gtk_window_close (GTK_WINDOW (widget));
}

static void
activate_step_trace (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgWindow *self = MG_WINDOW (widget);
  guint n = self->documents->len;
  guint index = n - 1;

  if (n == 0)
    return;
  if (g_ptr_array_find (self->documents, mg_window_get_document (self), &index))
    index += g_str_equal (action, "win.next-trace") ? 1 : n - 1;
  mg_window_show_document (self, self->documents->pdata[index % n]);
}

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  mg_request_free (saving->request);
  g_free (saving->path);
  g_free (saving);
}

static gpointer
save_in_thread (gpointer input, MgProgress *progress, GError **error)
{
  Saving *saving = input;

  if (mg_output_check_apart (saving->path, (const char *const *) saving->request->paths, error) &&
      mg_saved_analysis_save (saving->request, saving->path, error))
    return saving->path;
  return NULL;
}

static void
on_saved (gpointer owner, gpointer input, gpointer path, const GError *error)
{
  if (path == NULL)
    {
      mg_toast_show_error (owner, _ ("Could Not Save the Analysis"), error);
      return;
    }
  mg_settings_add_recent (path);
  mg_toast_show (owner, _ ("Analysis saved"));
}

/* The request, with the view that is on screen even where that was left to the default. */
static MgRequest *
dup_shown_request (MgDocument *document)
{
  MgRequest *request = mg_request_copy (mg_document_get_request (document));

  if (!mg_worker_get_busy (mg_document_get_worker (document)))
    {
      g_free (request->view);
      request->view = g_strdup (mg_document_get_view (document)->name);
    }
  return request;
}

static void
save_to (gpointer data, const char *const *paths)
{
  static const MgWork work = { save_in_thread, on_saved, saving_free, NULL };
  MgWindow *self = data;
  MgDocument *document = mg_window_get_document (self);
  Saving *saving;

  if (document == NULL || mg_document_get_analysis (document) == NULL)
    return;
  saving = g_new (Saving, 1);
  *saving = (Saving){ dup_shown_request (document), g_strdup (paths[0]) };
  mg_worker_run (self->saver, &work, saving);
}

static void
activate_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = mg_window_get_document (MG_WINDOW (widget));
  const char *saved_path = mg_document_get_saved_path (document);
  g_autofree char *name = saved_path != NULL
                              ? mg_paths_dup_display_name (saved_path)
                              : mg_file_name_dup_with_suffix (mg_document_get_name (document),
                                                              MG_SAVED_ANALYSIS_SUFFIX);

  mg_file_dialog_run (widget, MG_FILE_DIALOG_SAVE, _ ("Save Analysis"), name, save_to);
}

static void
activate_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_export_dialog_present (mg_window_get_document (MG_WINDOW (widget)), GTK_WINDOW (widget));
}

static void
activate_compare (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_compare_dialog_present (MG_WINDOW (widget));
}

static void
activate_copy_command (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = mg_window_get_document (MG_WINDOW (widget));
  g_autoptr (MgRequest) request = dup_shown_request (document);
  g_autofree char *command = mg_request_dup_command (request, "render");
  g_autofree char *name = mg_file_name_dup_with_suffix (mg_document_get_name (document), ".png");
  g_autofree char *quoted = g_shell_quote (name);
  g_autofree char *line = g_strconcat (command, " -o ", quoted, NULL);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), line);
  mg_toast_show (widget, _ ("Command copied"));
}

static gboolean
on_drop (MgWindow *self, const GValue *value)
{
  gboolean opened = FALSE;

  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    if (g_file_peek_path (file->data) != NULL)
      opened = mg_window_open_path (self, g_file_peek_path (file->data)) != NULL;
  return opened;
}

static void
list_recent (MgWindow *self)
{
  g_auto (GStrv) paths = mg_settings_dup_recent ();

  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; paths[i] != NULL && i < MAX_RECENT_IN_MENU; i++)
    {
      g_autofree char *name = mg_paths_dup_display_name (paths[i]);
      g_autoptr (GString) label = g_string_new (name);
      g_autoptr (GMenuItem) item = NULL;

      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target_value (item, "win.open-path",
                                               g_variant_new_bytestring (paths[i]));
      g_menu_append_item (self->recent_menu, item);
    }
}

void
mg_window_init_files (MgWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->screens), GTK_EVENT_CONTROLLER (target));

  /* In libadwaita 1.2, the arrow of a split button has no name. */
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_last_child (self->open_button)), GTK_ACCESSIBLE_PROPERTY_LABEL,
      adw_split_button_get_dropdown_tooltip (ADW_SPLIT_BUTTON (self->open_button)), -1);

  /* A menu is costly to change, so it is brought up to date only as it opens. */
  g_signal_connect_object (adw_split_button_get_popover (ADW_SPLIT_BUTTON (self->open_button)),
                           "show", G_CALLBACK (list_recent), self, G_CONNECT_SWAPPED);
}

void
mg_window_update_file_actions (MgWindow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  MgDocument *document = mg_window_get_document (self);
  gboolean ready = document != NULL && mg_document_get_analysis (document) != NULL &&
                   mg_document_get_error (document) == NULL;
  gboolean rereadable = document != NULL && !mg_document_is_stream (document);

  gtk_widget_action_set_enabled (widget, "win.refresh", rereadable);
  gtk_widget_action_set_enabled (widget, "win.save", ready && rereadable);
  gtk_widget_action_set_enabled (widget, "win.export",
                                 ready && !mg_worker_get_slow (mg_document_get_worker (document)));
  gtk_widget_action_set_enabled (widget, "win.compare", ready && rereadable);
  gtk_widget_action_set_enabled (widget, "win.copy-command", ready);
  gtk_widget_action_set_enabled (widget, "win.start-page", document != NULL);
}

void
mg_window_class_add_file_actions (GtkWidgetClass *klass)
{
  mg_window_class_add_action (klass, "win.open", "<Control>o", activate_open);
  mg_window_class_add_action (klass, "win.open-folder", "<Control><Shift>o", activate_open_folder);
  mg_window_class_add_action (klass, "win.open-as-one", NULL, activate_open_as_one);
  mg_window_class_add_action (klass, "win.start-page", "<Alt>Home", activate_start_page);
  mg_window_class_add_action (klass, "win.refresh", "F5|<Control>r", activate_refresh);
  mg_window_class_add_action (klass, "win.close-trace", "<Control>w", activate_close_trace);
  mg_window_class_add_action (klass, "win.next-trace", "<Alt>Page_Down", activate_step_trace);
  mg_window_class_add_action (klass, "win.previous-trace", "<Alt>Page_Up", activate_step_trace);
  mg_window_class_add_action (klass, "win.save", "<Control>s", activate_save);
  mg_window_class_add_action (klass, "win.compare", "<Control>k", activate_compare);
  mg_window_class_add_action (klass, "win.export", "<Control>e", activate_export);
  mg_window_class_add_action (klass, "win.copy-command", "<Control><Shift>c",
                              activate_copy_command);
  gtk_widget_class_install_action (klass, "win.open-path", "ay", activate_open_path);
}
