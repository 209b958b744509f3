/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* @paths is not empty. */
typedef void (*MgFilesFunc) (gpointer widget, const char *const *paths);

typedef enum
{
  MG_FILE_DIALOG_OPEN,
  MG_FILE_DIALOG_OPEN_SEVERAL,
  MG_FILE_DIALOG_FOLDER,
  MG_FILE_DIALOG_SAVE,
} MgFileDialogKind;

/* Calls @func with @widget, unless the user cancels or the widget goes away. @name is the one to
 * offer when saving. */
void mg_file_dialog_run (gpointer widget, MgFileDialogKind kind, const char *title,
                         const char *name, MgFilesFunc func);

/* @name without its suffixes, and with @suffix. */
char *mg_file_name_dup_with_suffix (const char *name, const char *suffix);
