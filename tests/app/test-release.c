/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A trace can be gigabytes: the window lets go of it when it is closed or read again, whichever
 * pages were used, and does not stop to free it. */

#include "app/mg-application.h"
#include "app/mg-window.h"

#define PATIENCE_S 30

static MgApplication *application;

static gboolean
keep_waking (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

static void
note_thread (gpointer location)
{
  g_atomic_pointer_set ((GThread **) location, g_thread_self ());
}

static gboolean
shows (MgWindow *window, const MgView *view)
{
  const MgChart *chart = mg_window_get_chart (window);

  return chart != NULL && mg_chart_get_spec (chart)->view == view;
}

static void
visit_pages (MgWindow *window)
{
  static const char *const names[] = { "map", "timeline", "histogram", "matrix", "model", "parts" };
  MgDocument *document = mg_window_get_document (window);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      mg_window_show_side_page (window, i % 2 == 0 ? "findings" : "statistics");
      mg_document_set_view (document, names[i]);
      while (!shows (window, mg_view_find (names[i])))
        g_main_context_iteration (NULL, TRUE);
    }
}

static void
test_release (gconstpointer action)
{
  g_autofree char *path = g_build_filename (g_getenv ("MARGAY_SAMPLES"), "heat.paje", NULL);
  MgWindow *window = mg_window_new (GTK_APPLICATION (application));
  MgDocument *document = mg_window_open_path (window, path);
  GThread *freed_by = NULL;
  GBytes *witness = g_bytes_new_with_free_func ("", 1, note_thread, &freed_by);
  gint64 deadline;

  gtk_window_present (GTK_WINDOW (window));
  while (mg_window_get_chart (window) == NULL)
    g_main_context_iteration (NULL, TRUE);
  mg_store_hold (mg_document_get_source (document)->trace->store, witness);
  g_bytes_unref (witness);
  visit_pages (window);

  gtk_widget_activate_action (GTK_WIDGET (window), action, NULL);
  deadline = g_get_monotonic_time () + PATIENCE_S * G_TIME_SPAN_SECOND;
  while (g_atomic_pointer_get (&freed_by) == NULL && g_get_monotonic_time () < deadline)
    g_main_context_iteration (NULL, TRUE);
  g_assert_nonnull (freed_by);
  g_assert_true (freed_by != g_thread_self ());
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  /* GTK warns of what a bare display lacks. */
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  application = mg_application_new (FALSE);
  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_timeout_add (10, keep_waking, NULL);

  g_test_add_data_func ("/release/closed", "win.close-trace", test_release);
  g_test_add_data_func ("/release/read-again", "win.refresh", test_release);
  status = g_test_run ();
  mg_worker_drain ();
  g_object_unref (application);
  return status;
}
