/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/compare/mg-compare-dialog.h"

#include <glib/gi18n.h>

#include "app/compare/mg-comparison-window.h"
#include "app/mg-file-dialog.h"
#include "app/mg-paths.h"

static void
compare_with (gpointer window, const char *const *paths)
{
  MgDocument *document = mg_window_get_document (window);
  const MgRequest *request = document != NULL ? mg_document_get_request (document) : NULL;

  if (request != NULL)
    mg_comparison_window_present (request, (const char *const *) request->paths, paths);
}

static void
choose_file (MgWindow *window)
{
  mg_file_dialog_run (window, MG_FILE_DIALOG_OPEN, _ ("Compare With"), NULL, compare_with);
}

static void
on_row_activated (GtkWindow *dialog, GObject *row)
{
  g_auto (GStrv) paths = g_strdupv (g_object_get_data (row, "paths"));
  GtkWindow *window = gtk_window_get_transient_for (dialog);

  gtk_window_destroy (dialog);
  compare_with (window, (const char *const *) paths);
}

/* NULL when no other trace is open. */
static GtkWidget *
list_others (MgWindow *window)
{
  GPtrArray *documents = mg_window_get_documents (window);
  GtkWidget *list = NULL;

  for (guint i = 0; i < documents->len; i++)
    {
      MgDocument *document = documents->pdata[i];
      GStrv paths = mg_document_get_request (document)->paths;
      g_autofree char *folder = mg_paths_dup_display_folder (paths[0]);
      GObject *row;

      if (document == mg_window_get_document (window) || mg_document_is_stream (document) ||
          mg_document_get_source (document) == NULL)
        continue;
      if (list == NULL)
        list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                             (const char *[]){ "boxed-list", NULL }, NULL);
      row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                          "subtitle-lines", 1, NULL);
      g_object_set (row, "title", mg_document_get_name (document), "subtitle", folder, NULL);
      g_object_set_data_full (row, "paths", g_strdupv (paths), (GDestroyNotify) g_strfreev);
      gtk_list_box_append (GTK_LIST_BOX (list), GTK_WIDGET (row));
    }
  return list;
}

void
mg_compare_dialog_present (MgWindow *window)
{
  GtkWidget *list = list_others (window);
  AdwMessageDialog *dialog;

  if (list == NULL)
    {
      choose_file (window);
      return;
    }

  dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), _ ("Compare With"), NULL));
  adw_message_dialog_set_extra_child (dialog, list);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "file", _ ("_Other File…"),
                                    NULL);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), dialog);
  g_signal_connect_object (dialog, "response::file", G_CALLBACK (choose_file), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
