/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times what a person does in the real window, and the longest that the main loop was held
 * meanwhile. What is done over and over comes first: the median time from the action to the frame
 * that shows its picture. Then comes a tour of the other commands. It takes traces or the names of
 * shapes, and otherwise makes each shape at both sizes. */

#include "app/mg-application.h"
#include "app/mg-navigation.h"
#include "app/mg-paths.h"
#include "app/mg-producer-panel.h"
#include "app/mg-window.h"
#include "bench/app/mg-tour.h"
#include "bench/app/mg-watch.h"
#include "bench/mg-bench.h"
#include "bench/mg-shapes.h"

#include <glib/gstdio.h>

#define N_REPEATS 5
/* The side panels catch up meanwhile, and their holds count too. */
#define REST_MS 150

typedef struct
{
  MgWindow *window;
  MgDocument *document;
  MgChart *outdated; /* what the action is to replace, or NULL */
  gboolean shown;
} Bench;

typedef struct
{
  const char *label;
  const char *view;
  void (*act) (MgDocument *document, int repeat);
  const char *side_page;
  gboolean keeps_chart;
} Action;

static void
on_painted (Bench *bench)
{
  const MgChartSpec *spec;
  MgChart *chart = mg_window_get_chart (bench->window);
  MgDocument *document = mg_window_get_document (bench->window);

  if (chart == NULL || document == NULL || chart == bench->outdated)
    return;

  spec = mg_chart_get_spec (chart);
  if (spec->view->flags & MG_VIEW_READS_TRACE)
    bench->shown = spec->start == mg_document_get_zoom (document).start;
  else
    bench->shown = mg_request_equal (spec->analysis->request, mg_document_get_request (document));
}

/* FALSE if the request was refused. */
static gboolean
wait_for_picture (Bench *bench)
{
  bench->shown = FALSE;
  while (!bench->shown && mg_document_get_error (bench->document) == NULL)
    mg_watch_turn ();
  g_clear_pointer (&bench->outdated, mg_chart_unref);
  return bench->shown;
}

static void
change_level (MgDocument *document, int repeat)
{
  mg_navigation_step_level (document, mg_document_get_level (document) > 0 ? 1 : -1);
}

static void
zoom (MgDocument *document, int repeat)
{
  mg_navigation_scale (document, 0.8, 0.4, FALSE);
}

static void
change_operator (MgDocument *document, int repeat)
{
  static const char *const names[] = { "state-sum-type", "state-inclusive",
                                       "state-sum-type-pushpop" };
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

  g_free (request->filter.op);
  request->filter.op = g_strdup (names[repeat % G_N_ELEMENTS (names)]);
  mg_document_remodel (document, request);
}

static void
drop_producer (MgDocument *document, int repeat)
{
  const MgProducerTree *tree = mg_document_get_analysis (document)->tree;
  g_autoptr (MgProducerSet) set =
      repeat % 2 == 0 ? mg_producer_tree_dup_set (tree, 1, tree->n_rows - 1) : NULL;

  mg_producers_replace (document, set);
}

static void
pan (MgDocument *document, int repeat)
{
  MgRegion from = mg_document_get_zoom (document);

  if (repeat == 0)
    mg_navigation_scale (document, 0.3, 0, FALSE);
  else
    mg_navigation_pan (document, &from, 0.2, 0, FALSE);
}

static void
change_view (MgDocument *document, int repeat)
{
  mg_document_set_view (document, repeat % 2 == 0 ? "parts" : "distribution");
}

static void
hide_value (MgDocument *document, int repeat)
{
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

  g_strfreev (request->hidden);
  request->hidden = repeat % 2 == 0 ? NULL : g_strsplit ("Exchange", ",", -1);
  g_strfreev (request->view_options);
  request->view_options = repeat % 2 == 0 ? g_strsplit ("find=Allreduce", ",", -1) : NULL;
  mg_document_set_request (document, request);
}

static void
select_region (MgDocument *document, int repeat)
{
  MgRegion region = mg_document_get_zoom (document);

  region.start += (region.end - region.start) / (repeat + 2);
  mg_document_select (document, &region);
}

static void
time_action (Bench *bench, const MgRequest *first, const Action *action)
{
  double times[N_REPEATS];

  mg_document_select (bench->document, NULL);
  mg_document_set_request (bench->document, first);
  mg_document_set_view (bench->document, action->view);
  mg_window_show_side_page (bench->window, action->side_page ?: "findings");
  mg_watch_settle (REST_MS);
  gtk_widget_queue_draw (GTK_WIDGET (bench->window));
  if (!wait_for_picture (bench) ||
      !g_str_equal (mg_document_get_view (bench->document)->name, action->view))
    return;
  mg_watch_settle (REST_MS);

  mg_watch_forget_holds ();
  for (int i = 0; i < N_REPEATS; i++)
    {
      g_autoptr (MgRequest) before = mg_request_copy (mg_document_get_request (bench->document));
      double start = mg_bench_get_ms ();

      if (!action->keeps_chart)
        bench->outdated = mg_chart_ref (mg_window_get_chart (bench->window));
      mg_watch_begin_turn ();
      action->act (bench->document, i);
      mg_watch_end_turn ();
      if ((!action->keeps_chart &&
           mg_request_equal (before, mg_document_get_request (bench->document))) ||
          !wait_for_picture (bench))
        {
          g_clear_pointer (&bench->outdated, mg_chart_unref);
          return;
        }
      times[i] = mg_bench_get_ms () - start;
      mg_watch_settle (REST_MS);
    }
  mg_watch_print (action->label, mg_bench_get_median (times, N_REPEATS));
}

/* An action that does not suit the trace is left out. */
static void
time_trace (Bench *bench, const char *path, guint n_slices)
{
  static const Action actions[] = {
    { "change of level", "distribution", change_level },
    { "change of view", "distribution", change_view },
    { "zoom", "distribution", zoom },
    { "zoom, with statistics", "distribution", zoom, "statistics" },
    { "selection, with statistics", "distribution", select_region, "statistics", TRUE },
    { "new operator", "distribution", change_operator },
    { "change of producers", "distribution", drop_producer },
    { "zoom, in the timeline", "timeline", zoom },
    { "pan, in the timeline", "timeline", pan },
    { "find or hide, in the timeline", "timeline", hide_value },
    { "zoom, in the histogram", "histogram", zoom },
    { "zoom, in the matrix", "matrix", zoom },
    { "zoom, in the model", "model", zoom },
    /* Last, since the error of a refused map lingers. */
    { "change of level, in the map", "map", change_level },
    { "zoom, in the map", "map", zoom },
  };
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autofree char *name = mg_paths_dup_display_name (path);
  double start = mg_bench_get_ms ();

  mg_watch_print_heading (name);
  request->paths = g_strdupv ((GStrv) (const char *[]){ path, NULL });
  request->import.no_cache = TRUE;
  request->n_slices = n_slices;
  mg_watch_forget_holds ();
  bench->document = mg_window_open (bench->window, request);
  if (!wait_for_picture (bench))
    g_error ("%s", mg_document_get_error (bench->document)->message);
  mg_watch_print ("open", mg_bench_get_ms () - start);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    time_action (bench, request, &actions[i]);
  mg_document_set_request (bench->document, request);
  mg_tour_run (bench->window);
  mg_window_close_document (bench->window, bench->document);
}

/* With no @name, times them all. */
static gboolean
time_shapes (Bench *bench, const char *name)
{
  gboolean found = FALSE;

  for (const MgShape *shape = mg_shapes; shape->name != NULL; shape++)
    for (gsize i = 0; i < 2 && (name == NULL || g_str_equal (name, shape->name)); i++)
      {
        g_autofree char *path = mg_shape_generate (shape, &shape->sizes[i]);

        time_trace (bench, path, shape->sizes[i].n_slices);
        g_remove (path);
        found = TRUE;
      }
  return found;
}

int
main (int argc, char **argv)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (MgApplication) application = mg_application_new (FALSE);
  g_autofree char *sample = mg_paths_dup_data ("samples/heat.paje");
  GdkFrameClock *clock;
  Bench bench = { 0 };

  g_application_register (G_APPLICATION (application), NULL, NULL);
  bench.window = mg_window_new (GTK_APPLICATION (application));
  bench.document = mg_window_open_path (bench.window, sample);
  gtk_window_present (GTK_WINDOW (bench.window));
  clock = gtk_widget_get_frame_clock (GTK_WIDGET (bench.window));
  mg_watch_init ();
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_painted), &bench);
  wait_for_picture (&bench);
  g_print ("start to picture, on the sample: %.0f ms\n", (g_get_monotonic_time () - start) / 1e3);
  mg_watch_settle (REST_MS);

  for (int i = 1; i < argc; i++)
    if (!time_shapes (&bench, argv[i]))
      time_trace (&bench, argv[i], MG_DEFAULT_SLICES);
  if (argc == 1)
    time_shapes (&bench, NULL);

  g_signal_handlers_disconnect_by_data (clock, &bench);
  gtk_window_destroy (GTK_WINDOW (bench.window));
  mg_worker_drain ();
  return 0;
}
