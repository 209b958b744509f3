/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/compare/mg-comparison-window.h"
#include "app/mg-application.h"
#include "app/mg-arguments.h"
#include "app/mg-help-window.h"
#include "app/mg-preferences.h"
#include "app/mg-settings.h"
#include "app/mg-window.h"
#include "import/cache/mg-cache.h"
#include "util/mg-parallel.h"

#include <glib/gi18n.h>

struct _MgApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (MgApplication, mg_application, ADW_TYPE_APPLICATION)

/* The application's windows come in the order in which they were last used. */
static MgWindow *
find_window (GtkApplication *application)
{
  for (GList *window = gtk_application_get_windows (application); window != NULL;
       window = window->next)
    if (MG_IS_WINDOW (window->data))
      return window->data;
  return NULL;
}

static MgWindow *
ensure_window (GApplication *application, gboolean new_one)
{
  MgWindow *window = new_one ? NULL : find_window (GTK_APPLICATION (application));

  return window != NULL ? window : mg_window_new (GTK_APPLICATION (application));
}

static void
mg_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (ensure_window (application, FALSE)));
}

static void
mg_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  MgWindow *window = ensure_window (application, FALSE);

  for (int i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      mg_window_open_path (window, g_file_peek_path (files[i]));
  gtk_window_present (GTK_WINDOW (window));
}

static int
mg_application_command_line (GApplication *application, GApplicationCommandLine *line)
{
  g_auto (GStrv) argv = g_application_command_line_get_arguments (line, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (MgArguments) arguments = mg_arguments_parse (
      (const char *const *) argv, g_application_command_line_get_cwd (line), &error);
  MgWindow *window;

  if (arguments == NULL)
    {
      g_application_command_line_printerr (line, "margay: %s\n", error->message);
      return EXIT_FAILURE;
    }

  if (arguments->compare)
    {
      MgRequest **runs = (MgRequest **) arguments->requests->pdata;

      mg_settings_apply (runs[0]);
      mg_comparison_window_present (runs[0], (const char *const *) runs[0]->paths,
                                    (const char *const *) runs[1]->paths);
      return EXIT_SUCCESS;
    }

  window = ensure_window (application, arguments->new_window);
  for (guint i = 0; i < arguments->requests->len; i++)
    {
      const MgRequest *request = arguments->requests->pdata[i];

      if (arguments->plain)
        mg_window_open_path (window, request->paths[0]);
      else
        mg_window_open (window, request);
    }
  gtk_window_present (GTK_WINDOW (window));
  return EXIT_SUCCESS;
}

static void
activate_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (GTK_WINDOW (ensure_window (self, TRUE)));
}

static void
activate_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mg_preferences_present (gtk_application_get_active_window (self));
}

static void
activate_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/margay/shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  gtk_window_set_transient_for (window, gtk_application_get_active_window (self));
  gtk_window_present (window);
}

static void
activate_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mg_help_window_present (self);
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name",
                         g_get_application_name (), "application-icon", APP_ID, "version",
                         PACKAGE_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
                         _ ("Margay shows the phases of a parallel run, and where it went wrong. "
                            "Its method of aggregation is that of Ocelotl, by Dosimont, "
                            "Lamarche-Perrin, Schnorr, Huard and Vincent."),
                         "translator-credits", _ ("translator-credits"), "destroy-with-parent",
                         TRUE, NULL);
}

static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (self),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

static void
apply_style (void)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_enum (mg_settings_get (), "style"));
}

static void
apply_threads (void)
{
  mg_parallel_set_n_threads (g_settings_get_uint (mg_settings_get (), "threads"));
}

static void
mg_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", activate_new_window }, { "preferences", activate_preferences },
    { "shortcuts", activate_shortcuts },   { "help", activate_help },
    { "about", activate_about },           { "quit", activate_quit },
  };
  static const char *const accelerators[][2] = {
    { "app.new-window", "<Control>n" },
    { "app.preferences", "<Control>comma" },
    { "app.shortcuts", "<Control>question" },
    { "app.help", "F1" },
    { "app.quit", "<Control>q" },
  };

  G_APPLICATION_CLASS (mg_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i][0],
                                           (const char *[]){ accelerators[i][1], NULL });

  g_signal_connect (mg_settings_get (), "changed::style", apply_style, NULL);
  g_signal_connect (mg_settings_get (), "changed::threads", apply_threads, NULL);
  apply_style ();
  apply_threads ();
}

static void
mg_application_shutdown (GApplication *application)
{
  G_APPLICATION_CLASS (mg_application_parent_class)->shutdown (application);
  mg_worker_drain ();
  mg_cache_abandon ();
}

static void
mg_application_class_init (MgApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = mg_application_startup;
  application_class->activate = mg_application_activate;
  application_class->open = mg_application_open;
  application_class->command_line = mg_application_command_line;
  application_class->shutdown = mg_application_shutdown;
}

static void
mg_application_init (MgApplication *self)
{
}

MgApplication *
mg_application_new (gboolean unique)
{
  g_set_application_name ("Margay");
  return g_object_new (MG_TYPE_APPLICATION, "application-id", APP_ID, "resource-base-path",
                       "/margay", "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN |
                           (unique ? 0 : G_APPLICATION_NON_UNIQUE),
                       NULL);
}
