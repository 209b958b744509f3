/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times the timeline at 1600x1000 on 50 million states of 1,024 ranks, or on the trace that is
 * given: laying out and drawing together, as a median over a pan, at zooms from the whole run down
 * to single states. Then a hover, a search, the histograms and the matrix. */

#include <stdlib.h>

#include "bench/mg-bench.h"
#include "chart/details/mg-details.h"
#include "mg-generator.h"
#include "model/details/mg-search.h"
#include "support/mg-test.h"

#define N_RUNS 7
#define N_HOVERS 50
#define GOAL_MS 30

/* As the window does, it hands each chart the one before. */
static double
time_frame (MgChartSpec spec, MgChart **shown)
{
  g_autoptr (MgChart) previous = *shown;
  double start = mg_bench_get_ms ();

  spec.previous = previous;
  *shown = mg_chart_new (&spec, NULL, NULL);
  cairo_surface_destroy (mg_chart_render (*shown));
  return mg_bench_get_ms () - start;
}

static double
time_pan (MgChartSpec spec, double zoom, MgChart **shown)
{
  const MgTrace *trace = spec.analysis->trace;
  MgTime span = MAX ((trace->end - trace->start) / zoom, 1);
  double times[N_RUNS];

  for (guint i = 0; i < N_RUNS; i++)
    {
      spec.start = trace->start + (trace->end - trace->start - span) / N_RUNS * i;
      spec.end = spec.start + span;
      times[i] = time_frame (spec, shown);
    }
  return mg_bench_get_median (times, N_RUNS);
}

static double
time_hover (const MgChart *chart)
{
  double start = mg_bench_get_ms ();

  for (guint i = 0; i < N_HOVERS; i++)
    {
      MgHit hit;

      mg_chart_pick (chart, 200 + 27 * i, 50 + 17 * i, &hit);
      g_free (mg_chart_dup_tooltip (chart, &hit));
    }
  return (mg_bench_get_ms () - start) / N_HOVERS;
}

static void
time_zooms (MgChartSpec spec, MgChart **shown)
{
  static const double zooms[] = { 1, 3, 6, 8, 10, 16, 30, 100, 1000, 10000 };
  static const guint rows[] = { 0, 256, 100, 40 };
  double worst = 0;

  g_print ("%-10s", "zoom");
  for (gsize z = 0; z < G_N_ELEMENTS (zooms); z++)
    g_print (" %6g", zooms[z]);
  g_print ("\n");
  for (gsize r = 0; r < G_N_ELEMENTS (rows); r++)
    {
      spec.n_rows = rows[r];
      g_print ("%5u rows", MIN (rows[r] ?: G_MAXUINT, spec.analysis->tree->n_rows));
      for (gsize z = 0; z < G_N_ELEMENTS (zooms); z++)
        {
          double ms = time_pan (spec, zooms[z], shown);

          g_print (" %6.1f", ms);
          worst = MAX (worst, ms);
        }
      g_print ("\n");
    }
  g_print ("%-24s %8.1f ms%s\n", "slowest", worst, worst > GOAL_MS ? "  over the goal" : "");
}

static void
time_queries (MgChartSpec spec, MgChart **shown)
{
  g_autoptr (MgQuery) query = mg_details_dup_matches (spec.analysis, "Allreduce", NULL, NULL, NULL);
  MgInstance from = mg_search_place_before (query->end / 2);
  double start = mg_bench_get_ms ();
  MgMatch match;

  mg_search (query, MG_SEARCH_NEXT, &from, &match, NULL, NULL);
  g_print ("%-24s %8.1f ms\n", "next match", mg_bench_get_ms () - start);
  spec.options = (const char *[]){ "groups=collapsed", NULL };
  g_print ("%-24s %8.1f ms\n", "collapsed", time_frame (spec, shown));
  spec.options = (const char *[]){ "find=Allreduce", NULL };
  g_print ("%-24s %8.1f ms\n", "highlighted", time_frame (spec, shown));
  spec.view = &mg_view_histogram;
  g_print ("%-24s %8.1f ms\n", "histograms", time_frame (spec, shown));
  spec.view = &mg_view_matrix;
  g_print ("%-24s %8.1f ms\n", "matrix", time_frame (spec, shown));
}

static MgSource *
load (const char *given, GError **error)
{
  g_autofree char *path = given != NULL ? g_strdup (given) : mg_test_dup_scratch_path ("long.paje");
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_states = 50000000;
  params.fan_outs = "8x16x8";
  if (given == NULL && !mg_generator_write_path (&params, path, NULL, error))
    return NULL;
  return mg_source_load ((const char *[]){ path, NULL }, &(MgImportOptions){ .no_cache = TRUE },
                         NULL, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgSource) source = load (argc > 1 ? argv[1] : NULL, &error);
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autoptr (MgChart) shown = NULL;
  MgChartSpec spec = { &mg_view_timeline, NULL, 1600, 1000, { .legend = TRUE } };

  if (source == NULL ||
      (spec.analysis = analysis = mg_analysis_new (source, request, NULL, NULL, &error)) == NULL)
    {
      g_printerr ("%s\n", error->message);
      return EXIT_FAILURE;
    }
  g_print ("%-24s %8.1f ms\n", "first picture", time_frame (spec, &shown));
  g_print ("%-24s %8.3f ms\n", "hover", time_hover (shown));
  time_zooms (spec, &shown);
  time_queries (spec, &shown);
  return EXIT_SUCCESS;
}
