/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-file-dialog.h"

#define DIALOG_KEY "mg-file-dialog"

static GStrv
dup_paths (GListModel *files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      if (g_file_peek_path (file) != NULL)
        g_strv_builder_add (paths, g_file_peek_path (file));
    }
  return g_strv_builder_end (paths);
}

char *
mg_file_name_dup_with_suffix (const char *name, const char *suffix)
{
  g_autoptr (GRegex) suffixes =
      g_regex_new ("(?<=.)(\\.[[:alpha:]][[:alnum:]]*){1,2}$", 0, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (suffixes, name, -1, 0, "", 0, NULL);

  return g_strconcat (stem, suffix, NULL);
}

static void
on_response (GtkFileChooser *dialog, int response, GObject *widget)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (dialog);
  g_auto (GStrv) paths = dup_paths (files);
  MgFilesFunc func = g_object_get_data (G_OBJECT (dialog), "func");

  if (response == GTK_RESPONSE_ACCEPT && paths[0] != NULL)
    func (widget, (const char *const *) paths);
}

void
mg_file_dialog_run (gpointer widget, MgFileDialogKind kind, const char *title, const char *name,
                    MgFilesFunc func)
{
  static const GtkFileChooserAction actions[] = {
    [MG_FILE_DIALOG_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [MG_FILE_DIALOG_OPEN_SEVERAL] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [MG_FILE_DIALOG_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [MG_FILE_DIALOG_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (widget));
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, parent, actions[kind], NULL, NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (dialog),
                                        kind == MG_FILE_DIALOG_OPEN_SEVERAL);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);

  /* Nothing else holds a native dialog; it lasts until the widget's next one, or its end. */
  g_object_set_data_full (widget, DIALOG_KEY, dialog, g_object_unref);
  g_object_set_data (G_OBJECT (dialog), "func", func);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), widget, 0);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
