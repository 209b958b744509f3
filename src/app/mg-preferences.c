/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-entry.h"
#include "app/mg-preferences.h"
#include "app/mg-settings.h"
#include "util/mg-parallel.h"

#include <glib/gi18n.h>

#define MG_TYPE_PREFERENCES (mg_preferences_get_type ())
G_DECLARE_FINAL_TYPE (MgPreferences, mg_preferences, MG, PREFERENCES, AdwPreferencesWindow)

struct _MgPreferences
{
  AdwPreferencesWindow parent_instance;

  AdwComboRow *style_row;
  GtkSpinButton *threads_spin;
  AdwActionRow *memory_row;
  GtkSpinButton *memory_spin;
  GtkSwitch *cache_switch;
  GtkWidget *colors_button;
  GtkWidget *recent_button;
};

G_DEFINE_FINAL_TYPE (MgPreferences, mg_preferences, ADW_TYPE_PREFERENCES_WINDOW)

/* In the order of the row's list. */
static const AdwColorScheme styles[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                         ADW_COLOR_SCHEME_FORCE_DARK };

static void
on_style_changed (MgPreferences *self)
{
  g_settings_set_enum (mg_settings_get (), "style",
                       styles[adw_combo_row_get_selected (self->style_row)]);
}

static const char *
get_key (MgPreferences *self, GtkWidget *button)
{
  return button == self->colors_button ? "colors" : "recent-files";
}

static void
update_forget_button (MgPreferences *self, GtkWidget *button)
{
  g_autoptr (GVariant) value = g_settings_get_value (mg_settings_get (), get_key (self, button));

  gtk_widget_set_sensitive (button, g_variant_n_children (value) > 0);
}

static void
on_forget (MgPreferences *self, GtkWidget *button)
{
  g_settings_reset (mg_settings_get (), get_key (self, button));
  update_forget_button (self, button);
}

static void
mg_preferences_class_init (MgPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, style_row);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, threads_spin);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, memory_row);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, memory_spin);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, cache_switch);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, colors_button);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, recent_button);
  gtk_widget_class_bind_template_callback (widget_class, on_forget);
}

static void
mg_preferences_init (MgPreferences *self)
{
  GSettings *settings = mg_settings_get ();
  g_autofree char *memory =
      g_strdup_printf (_ ("In MiB. The automatic budget is %u, half of this machine’s memory."),
                       mg_request_get_default_memory_mib ());

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if ((int) styles[i] == g_settings_get_enum (settings, "style"))
      adw_combo_row_set_selected (self->style_row, i);
  g_signal_connect_swapped (self->style_row, "notify::selected", G_CALLBACK (on_style_changed),
                            self);

  gtk_spin_button_set_range (self->threads_spin, 0, MG_MAX_THREADS);
  g_settings_bind (settings, "threads", self->threads_spin, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "memory-budget", self->memory_spin, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "use-cache", self->cache_switch, "active", G_SETTINGS_BIND_DEFAULT);
  mg_spin_button_name_zero (self->threads_spin, _ ("Automatic"));
  mg_spin_button_name_zero (self->memory_spin, _ ("Automatic"));
  adw_action_row_set_subtitle (self->memory_row, memory);
  update_forget_button (self, self->colors_button);
  update_forget_button (self, self->recent_button);
}

void
mg_preferences_present (GtkWindow *parent)
{
  gtk_window_present (g_object_new (MG_TYPE_PREFERENCES, "transient-for", parent, NULL));
}
