/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-entry.h"

#define WATCH_KEY "mg-watch"

typedef struct
{
  void (*entered) (gpointer data);
  gpointer data;
  gboolean edited;
} Watch;

void
mg_entry_refuse (GtkEntry *entry, const char *reason)
{
  if (reason != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (entry), "error");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (entry), "error");
  gtk_widget_set_tooltip_text (GTK_WIDGET (entry), reason);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  reason != NULL ? reason : "", -1);
}

static void
on_changed (GtkEntry *entry, Watch *watch)
{
  watch->edited = TRUE;
  if (gtk_widget_has_css_class (GTK_WIDGET (entry), "error"))
    mg_entry_refuse (entry, NULL);
}

static void
on_entered (Watch *watch)
{
  if (!watch->edited)
    return;
  watch->edited = FALSE;
  watch->entered (watch->data);
}

void
mg_entry_watch (GtkEntry *entry, void (*entered) (gpointer data), gpointer data)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ entered, data };
  g_object_set_data_full (G_OBJECT (entry), WATCH_KEY, watch, g_free);
  g_signal_connect (entry, "changed", G_CALLBACK (on_changed), watch);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_entered), watch);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_entered), watch);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
}

void
mg_entry_show (GtkEntry *entry, const char *text)
{
  Watch *watch = g_object_get_data (G_OBJECT (entry), WATCH_KEY);

  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), text))
    gtk_editable_set_text (GTK_EDITABLE (entry), text);
  watch->edited = FALSE;
}

static gboolean
on_spin_output (GtkSpinButton *spin, const char *word)
{
  if (gtk_spin_button_get_value_as_int (spin) != 0)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (spin), word);
  return TRUE;
}

static int
on_spin_input (GtkSpinButton *spin, double *value, const char *word)
{
  *value = 0;
  return g_str_equal (gtk_editable_get_text (GTK_EDITABLE (spin)), word);
}

void
mg_spin_button_name_zero (GtkSpinButton *spin, const char *word)
{
  g_signal_connect (spin, "output", G_CALLBACK (on_spin_output), (gpointer) word);
  g_signal_connect (spin, "input", G_CALLBACK (on_spin_input), (gpointer) word);
  on_spin_output (spin, word);
}
