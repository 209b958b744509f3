/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-toast.h"

#include <glib/gi18n.h>

void
mg_toast_show (gpointer widget, const char *format, ...)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *text = NULL;
  g_autofree char *markup = NULL;
  AdwToast *toast;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  if (overlay == NULL)
    overlay =
        adw_application_window_get_content (ADW_APPLICATION_WINDOW (gtk_widget_get_root (widget)));
  markup = g_markup_escape_text (text, -1);
  toast = adw_toast_new (markup);
  adw_toast_set_timeout (toast, 3);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
}

void
mg_toast_show_error (gpointer widget, const char *heading, const GError *error)
{
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, cause);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}
