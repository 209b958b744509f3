/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-entry.h"
#include "app/mg-preferences.h"
#include "app/mg-settings.h"
#include "app/mg-worker.h"
#include "import/cache/mg-cache-folder.h"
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
  AdwActionRow *cache_row;
  GtkWidget *clear_button;

  MgWorker *worker;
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

typedef struct
{
  gboolean clear;
  guint64 size;
} CacheJob;

static gpointer
visit_cache (gpointer input, MgProgress *progress, GError **error)
{
  CacheJob *job = input;

  if (job->clear)
    mg_cache_folder_clear ();
  job->size = mg_cache_folder_measure ();
  return job;
}

static void
on_cache_visited (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgPreferences *self = owner;
  CacheJob *job = input;
  g_autofree char *size = g_format_size (job->size);

  adw_action_row_set_subtitle (self->cache_row, job->size > 0 ? size : _ ("Empty"));
  gtk_widget_set_sensitive (self->clear_button, job->size > 0);
}

static void
start_cache_job (MgPreferences *self, gboolean clear)
{
  static const MgWork work = { visit_cache, on_cache_visited, g_free, NULL };

  gtk_widget_set_sensitive (self->clear_button, FALSE);
  mg_worker_run (self->worker, &work, g_memdup2 (&(CacheJob){ clear }, sizeof (CacheJob)));
}

static void
on_clear_cache (MgPreferences *self)
{
  start_cache_job (self, TRUE);
}

static void
mg_preferences_dispose (GObject *object)
{
  g_clear_pointer (&MG_PREFERENCES (object)->worker, mg_worker_release);
  G_OBJECT_CLASS (mg_preferences_parent_class)->dispose (object);
}

static void
mg_preferences_class_init (MgPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mg_preferences_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, cache_row);
  gtk_widget_class_bind_template_child (widget_class, MgPreferences, clear_button);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_cache);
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

  self->worker = mg_worker_new (self);
  start_cache_job (self, FALSE);
}

void
mg_preferences_present (GtkWindow *parent)
{
  gtk_window_present (g_object_new (MG_TYPE_PREFERENCES, "transient-for", parent, NULL));
}
