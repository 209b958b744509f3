/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What must hold for every view, at any size and in any look. */

#include <pango/pango.h>

#include "chart/mg-chart-private.h"
#include "mg-test-chart.h"
#include "support/mg-test.h"
#include "util/mg-parallel.h"

/* The box of a line of text has blank above and below its letters. */
#define LEADING 0.15

static void
check_labels (const MgChart *chart)
{
  const MgChartSpec *spec = &chart->spec;
  double slack = LEADING * 2 * chart->theme.em;
  const char *text, *other_text;
  MgRect box, other;

  for (guint cursor = 0; mg_scene_next_label (chart->scene, &cursor, &text, &box);)
    {
      if (box.x < -1 || box.y < -slack || box.x + box.width > spec->width + 1 ||
          box.y + box.height > spec->height + slack)
        g_error ("%s at %gx%g: “%s” is cut off", spec->view->name, spec->width, spec->height, text);
      for (guint later = cursor; mg_scene_next_label (chart->scene, &later, &other_text, &other);)
        if (box.x < other.x + other.width && other.x < box.x + box.width &&
            box.y + slack < other.y + other.height && other.y + slack < box.y + box.height)
          g_error ("%s at %gx%g: “%s” meets “%s”", spec->view->name, spec->width, spec->height,
                   text, other_text);
    }
}

static void
check_hits (const MgChart *chart, GRand *rand)
{
  for (guint i = 0; i < 20; i++)
    {
      g_autofree char *tooltip = NULL;
      MgHit hit;

      if (!mg_chart_pick (chart, g_rand_double (rand) * chart->spec.width,
                          g_rand_double (rand) * chart->spec.height, &hit))
        continue;
      mg_chart_move (chart, g_rand_int_range (rand, 0, MG_MOVE_DOWN + 1), &hit);
      tooltip = mg_chart_dup_tooltip (chart, &hit);
      if (tooltip[0] == '\0' && hit.kind != MG_HIT_ITEM)
        g_error ("%s says nothing about a hit of kind %d", chart->spec.view->name, hit.kind);
      g_assert_true (pango_parse_markup (tooltip, -1, 0, NULL, NULL, NULL, NULL));
    }
}

static void
check_view (MgSource *source, const MgView *view, guint n_rounds)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, view->name, 40);
  MgChartSpec spec = mg_test_spec (analysis);

  for (guint round = 0; round < n_rounds && mg_view_get_objection (view, analysis) == NULL; round++)
    {
      g_autoptr (MgChart) chart = NULL;

      spec.width = g_rand_int_range (rand, 100, round % 2 ? 1500 : 400);
      spec.height = g_rand_int_range (rand, 100, round % 3 ? 900 : 250);
      spec.look.caption = g_rand_boolean (rand);
      spec.look.presentation = round % 5 == 4;
      spec.look.scale = g_rand_int_range (rand, 2, 5) / 2.0;
      chart = mg_test_lay_out (&spec);
      check_labels (chart);
      check_hits (chart, rand);
    }
}

static void
check_views (MgSource *source, guint n_rounds)
{
  for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
    if (!((*view)->flags & (MG_VIEW_UNLISTED)) &&
        ((*view)->op == NULL || source->trace->n_records[MG_KIND_VARIABLE] > 0))
      check_view (source, *view, n_rounds);
}

static void
test_small (void)
{
  g_autoptr (MgSource) states = mg_test_source_new_small ();
  g_autoptr (MgSource) variables = mg_test_source_new_variables ();

  check_views (states, 20);
  check_views (variables, 10);
}

static MgSource *
create_busy (void)
{
  MgGeneratorParams params = mg_generator_params_default ();

  params.fan_outs = "2x4x6";
  params.n_states = 20000;
  params.n_values = 300;
  params.n_phases = 30;
  return mg_test_source_new_generated (&params);
}

static void
test_busy (void)
{
  g_autoptr (MgSource) source = create_busy ();

  check_views (source, 10);
}

static void
test_corpus (void)
{
  static const char *const names[] = { "traces/paje/pajeng/ms.trace",
                                       "traces/paje/starpu-pajengr-buggy.trace",
                                       "traces/simgrid/stencil16-utilisation.trace" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = mg_test_dup_corpus_path (names[i]);
      g_autoptr (MgSource) source = NULL;

      if (path == NULL)
        return;
      source = mg_source_load ((const char *[]){ path, NULL }, NULL, NULL, NULL);
      g_assert_nonnull (source);
      check_views (source, 5);
    }
}

static void
test_no_room (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();

  for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
    for (guint side = 0; side < 60 && (*view)->op == NULL; side += 19)
      {
        g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, (*view)->name, 4);
        MgChartSpec spec = mg_test_spec (analysis);
        g_autoptr (MgChart) chart = NULL;
        g_autoptr (cairo_surface_t) image = NULL;

        spec.width = spec.height = side;
        chart = mg_test_lay_out (&spec);
        image = mg_chart_render (chart);
        g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
        g_assert_cmpfloat (mg_chart_get_plot (chart)->width, >, 0);
      }
}

/* With every state idle, some of the operators measure nothing at all. */
static void
test_operators (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgSource) source = mg_test_source_new_small ();

  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
      for (guint all_idle = 0; all_idle < 2 && mg_source_get_obstacle (source, *op) == NULL;
           all_idle++)
        {
          g_autoptr (MgRequest) request = mg_request_new ();
          g_autoptr (MgAnalysis) analysis = NULL;
          g_autoptr (MgChart) chart = NULL;
          MgChartSpec spec;

          request->filter.op = g_strdup ((*op)->name);
          request->filter.idle = g_strsplit (all_idle ? "wait,compute" : "wait", ",", 0);
          request->view = g_strdup ((*view)->name);
          request->n_slices = 10;
          mg_request_set_bounds (request, source->trace, MG_TEST_SECOND, 5 * MG_TEST_SECOND);
          g_assert_true (mg_view_prepare_request (request, NULL));
          analysis = mg_analysis_new (source, request, NULL, NULL, NULL);
          g_assert_nonnull (analysis);
          spec = mg_test_spec (analysis);
          chart = mg_chart_new (&spec, NULL, NULL);
          g_assert_cmpint (chart != NULL, ==, mg_view_get_objection (*view, analysis) == NULL);
          if (chart != NULL)
            {
              check_labels (chart);
              check_hits (chart, rand);
            }
        }
}

static char *
dup_checksum (const MgChart *chart)
{
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);

  return g_compute_checksum_for_data (G_CHECKSUM_MD5, cairo_image_surface_get_data (image),
                                      (gsize) cairo_image_surface_get_stride (image) *
                                          cairo_image_surface_get_height (image));
}

static void
draw_again (gsize index, guint worker, gpointer data)
{
  const MgChart *shared = data;
  MgChartSpec spec = *mg_chart_get_spec (shared);
  g_autoptr (MgChart) own = NULL;
  g_autofree char *one = dup_checksum (shared);
  g_autofree char *two = NULL;

  spec.previous = index % 2 ? shared : NULL;
  own = mg_test_lay_out (&spec);
  two = dup_checksum (own);

  g_assert_cmpstr (one, ==, two);
}

static void
test_threads (void)
{
  g_autoptr (MgSource) source = create_busy ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "distribution", 20);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) chart = mg_test_lay_out (&spec);

  mg_parallel_for (12, mg_parallel_get_n_threads (), draw_again, chart);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layout/small", test_small);
  g_test_add_func ("/layout/busy", test_busy);
  g_test_add_func ("/layout/corpus", test_corpus);
  g_test_add_func ("/layout/no-room", test_no_room);
  g_test_add_func ("/layout/operators", test_operators);
  g_test_add_func ("/layout/threads", test_threads);
  return g_test_run ();
}
