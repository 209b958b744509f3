/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times every view of the aggregates at 1600x1000: laying out and drawing, which together are what
 * a change of level costs the chart, and then a hover. Each figure is the median of several runs.
 */

#include <stdlib.h>

#include "bench/mg-bench.h"
#include "chart/mg-chart.h"
#include "mg-generator.h"
#include "support/mg-test.h"

#define N_RUNS 9
#define N_HOVERS 50
#define GOAL_MS 16

typedef struct
{
  const char *name;
  guint n_ranks;
  guint n_values;
  guint64 n_states;
  guint n_slices;
  gboolean in_space;
} Shape;

static const Shape shapes[] = {
  { "64 ranks", 64, 8, 100000, 100, TRUE },
  { "1,024 ranks", 1024, 8, 1000000, 100, TRUE },
  { "16,384 ranks", 16384, 8, 2000000, 100, TRUE },
  { "10,000 values", 16, 10000, 1000000, 100, TRUE },
  { "2,000 slices", 16, 8, 200000, 2000, FALSE },
};

static double
time_hover (const MgChart *chart, cairo_surface_t *image)
{
  cairo_t *cr = cairo_create (image);
  double start = mg_bench_get_ms ();

  for (guint i = 0; i < N_HOVERS; i++)
    {
      MgHit hit;

      mg_chart_pick (chart, 200 + 27 * i, 50 + 17 * i, &hit);
      g_free (mg_chart_dup_tooltip (chart, &hit));
      mg_chart_draw_overlay (chart, cr, &(MgOverlay){ &hit });
    }
  cairo_destroy (cr);
  return (mg_bench_get_ms () - start) / N_HOVERS;
}

static void
time_view (const Shape *shape, const MgView *view, MgAnalysis *analysis)
{
  MgChartSpec spec = { view, analysis, 1600, 1000, { .legend = TRUE } };
  double laying[N_RUNS], drawing[N_RUNS], hovering[N_RUNS];

  for (guint i = 0; i < N_RUNS; i++)
    {
      double start = mg_bench_get_ms ();
      g_autoptr (MgChart) chart = mg_chart_new (&spec, NULL, NULL);
      cairo_surface_t *image;

      if (chart == NULL)
        return;
      laying[i] = mg_bench_get_ms () - start;
      image = mg_chart_render (chart);
      drawing[i] = mg_bench_get_ms () - start - laying[i];
      hovering[i] = time_hover (chart, image);
      cairo_surface_destroy (image);
    }
  g_print ("%-14s %-13s %9" G_GSIZE_FORMAT " %8.2f %8.2f %8.3f%s\n", shape->name, view->name,
           analysis->n_blocks, mg_bench_get_median (laying, N_RUNS),
           mg_bench_get_median (drawing, N_RUNS), mg_bench_get_median (hovering, N_RUNS),
           mg_bench_get_median (laying, N_RUNS) + mg_bench_get_median (drawing, N_RUNS) > GOAL_MS
               ? "  over a frame"
               : "");
}

static MgSource *
generate (const Shape *shape, GError **error)
{
  g_autofree char *path = mg_test_dup_scratch_path ("chart.paje");
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_ranks = shape->n_ranks;
  params.n_values = shape->n_values;
  params.n_states = shape->n_states;
  params.fault_n_ranks = 8;
  if (!mg_generator_write_path (&params, path, NULL, error))
    return NULL;
  return mg_source_load ((const char *[]){ path, NULL }, &(MgImportOptions){ .no_cache = TRUE },
                         NULL, error);
}

/* At the default level and at the finest, in each dimension. */
static gboolean
time_shape (const Shape *shape, GError **error)
{
  g_autoptr (MgSource) source = generate (shape, error);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) previous = NULL;

  request->n_slices = shape->n_slices;
  for (guint i = 0; i < (shape->in_space ? 4 : 2) && source != NULL; i++)
    {
      MgAnalysis *analysis;

      request->dimension = i < 2 ? MG_DIMENSION_TIME : MG_DIMENSION_SPACE_TIME;
      request->p = i % 2 == 0 ? MG_NO_P : 0;
      analysis = mg_analysis_new (source, request, previous, NULL, error);
      if (analysis == NULL)
        return FALSE;
      g_clear_pointer (&previous, mg_analysis_unref);
      previous = analysis;
      for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
        if (!((*view)->flags & MG_VIEW_READS_TRACE) &&
            (i == 0 || ((*view)->flags & MG_VIEW_SPACE_OPERATOR)))
          time_view (shape, *view, analysis);
    }
  return source != NULL;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_print ("%-14s %-13s %9s %8s %8s %8s  (ms)\n", "trace", "view", "parts", "layout", "draw",
           "hover");
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    if ((argc < 2 || g_str_has_prefix (shapes[i].name, argv[1])) &&
        !time_shape (&shapes[i], &error))
      {
        g_printerr ("%s\n", error->message);
        return EXIT_FAILURE;
      }
  return EXIT_SUCCESS;
}
