/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <pango/pango.h>

#include "mg-test-chart.h"
#include "util/mg-error.h"

#define NBSP "\u00A0"

static MgChart *
create_small (const char *view, const MgPalette *palette)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, view, 2);
  MgChartSpec spec = mg_test_spec (analysis);

  spec.look.palette = palette;
  return mg_test_lay_out (&spec);
}

static guint32
find_value (const MgChart *chart, const char *name)
{
  return mg_test_find_value (mg_chart_get_spec (chart)->analysis->trace, name);
}

static void
test_areas (void)
{
  g_autoptr (MgChart) chart = create_small ("distribution", NULL);
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  const MgRect *plot = mg_chart_get_plot (chart);
  MgHit wait = mg_test_pick (chart, 0.7, 0.5);
  MgHit hit = mg_test_pick (chart, 0.7, 0.9);

  g_assert_cmpint (wait.kind, ==, MG_HIT_VALUE);
  g_assert_cmpuint (wait.value, ==, find_value (chart, "wait"));
  g_assert_cmpuint (wait.part, ==, 1);
  g_assert_cmpint (wait.start, ==, 4 * MG_TEST_SECOND);
  g_assert_cmpfloat_with_epsilon (wait.area.x, mg_chart_get_x (chart, wait.start), 2);
  g_assert_cmpfloat_with_epsilon (wait.area.height, 0.75 * plot->height, 1.5);
  g_assert_cmphex (mg_test_get_pixel (image, wait.area.x + 5, wait.area.y + 9), ==,
                   mg_chart_get_color (chart, wait.value));
  mg_test_assert_says (chart, &wait,
                       "wait. Share: 75%. Time of all producers: 18" NBSP
                       "s. Producers: 3. Part 2 of 2. Bounds: 4.00 to 10.00");

  g_assert_cmpuint (hit.value, ==, find_value (chart, "compute"));
  g_assert_false (mg_hit_equal (&hit, &wait));
  hit = mg_test_pick (chart, 0.9, 0.2);
  g_assert_true (mg_hit_equal (&hit, &wait));
  g_assert_false (mg_chart_pick (chart, 1, 1, &hit));
  g_assert_cmpint (mg_chart_get_time_at (chart, plot->x + plot->width / 2), ==, 5 * MG_TEST_SECOND);
  g_assert_cmpint (mg_chart_get_time_at (chart, -50), ==, 0);
}

static void
test_other (void)
{
  g_autoptr (MgChart) chart = create_small ("distribution", NULL);
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  MgHit hit = mg_test_pick (chart, 0.7, 0.002);
  g_autofree char *tooltip = mg_chart_dup_tooltip (chart, &hit);
  g_autofree char *text = NULL;
  g_autoptr (GHashTable) shades = g_hash_table_new (NULL, NULL);

  g_assert_cmpint (hit.kind, ==, MG_HIT_OTHER);
  g_assert_cmpfloat (hit.area.height, >=, 3);
  for (int i = 0; i < 12; i++)
    g_hash_table_add (
        shades, GUINT_TO_POINTER (mg_test_get_pixel (image, hit.area.x + 20 + i, hit.area.y + 1)));
  g_assert_cmpuint (g_hash_table_size (shades), >, 1);

  g_assert_true (pango_parse_markup (tooltip, -1, 0, NULL, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "tiny"));
  g_assert_nonnull (strstr (text, MG_TEST_AWKWARD_NAME));
  g_assert_true (mg_test_find_entry (chart, "tiny")->minor);
  g_assert_nonnull (mg_test_find_entry (chart, "Other (2)"));
  g_assert_cmpint (mg_test_pick (chart, 0.2, 0.002).kind, ==, MG_HIT_VALUE);
}

static void
test_palette (void)
{
  g_autoptr (MgPalette) palette = mg_palette_new ();
  g_autoptr (MgChart) chart = NULL;
  g_autoptr (cairo_surface_t) image = NULL;
  MgHit hit;

  mg_palette_isolate (palette, "tiny");
  mg_palette_set_color (palette, "tiny", 0x123456);
  chart = create_small ("distribution", palette);
  image = mg_chart_render (chart);

  hit = mg_test_pick (chart, 0.7, 0.5);
  g_assert_cmpuint (hit.value, ==, find_value (chart, "tiny"));
  g_assert_cmphex (mg_test_get_pixel (image, hit.area.x + 5, hit.area.y + 5), ==, 0x123456);
  g_assert_cmpint (mg_test_pick (chart, 0.2, 0.5).kind, ==, MG_HIT_PART);
  g_assert_true (mg_test_find_entry (chart, "wait")->hidden);

  g_assert_true (mg_chart_pick (chart, 20, 482, &hit));
  g_assert_cmpint (hit.kind, ==, MG_HIT_LEGEND);
  g_assert_cmpuint (hit.value, ==, find_value (chart, "compute"));
  mg_test_assert_says (chart, &hit, "Hidden");
}

static void
test_keyboard (void)
{
  g_autoptr (MgChart) chart = create_small ("distribution", NULL);
  MgHit hit = { MG_HIT_NONE };

  g_assert_true (mg_chart_move (chart, MG_MOVE_RIGHT, &hit));
  mg_test_assert_says (chart, &hit, "Part 1 of 2");
  g_assert_false (mg_chart_move (chart, MG_MOVE_LEFT, &hit));
  g_assert_true (mg_chart_move (chart, MG_MOVE_RIGHT, &hit));
  mg_test_assert_says (chart, &hit, "wait: 75%. compute: 25%");
  g_assert_false (mg_chart_move (chart, MG_MOVE_RIGHT, &hit));

  g_assert_true (mg_chart_move (chart, MG_MOVE_UP, &hit));
  g_assert_cmpuint (hit.value, ==, find_value (chart, "compute"));
  g_assert_true (mg_chart_move (chart, MG_MOVE_UP, &hit));
  g_assert_true (mg_chart_move (chart, MG_MOVE_UP, &hit));
  g_assert_cmpint (hit.kind, ==, MG_HIT_OTHER);
  g_assert_false (mg_chart_move (chart, MG_MOVE_UP, &hit));
  for (int i = 0; i < 3; i++)
    g_assert_true (mg_chart_move (chart, MG_MOVE_DOWN, &hit));
  g_assert_cmpint (hit.kind, ==, MG_HIT_PART);
  g_assert_false (mg_chart_move (chart, MG_MOVE_DOWN, &hit));
}

static void
test_overlay (void)
{
  g_autoptr (MgChart) chart = create_small ("distribution", NULL);
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  MgHit early = mg_test_pick (chart, 0.2, 0.5);
  MgHit late = mg_test_pick (chart, 0.7, 0.5);
  MgOverlay overlay = { .hover = &late, .selection = { late.start, late.end } };
  cairo_t *cr = cairo_create (image);

  mg_chart_draw_overlay (chart, cr, &overlay);
  cairo_destroy (cr);
  g_assert_cmphex (mg_test_get_pixel (image, late.area.x + 9, late.area.y + 9), ==,
                   mg_chart_get_color (chart, late.value));
  g_assert_cmphex (mg_test_get_pixel (image, late.area.x + 9, late.area.y), <, 0x404040);
  g_assert_cmphex (mg_test_get_pixel (image, early.area.x + 9, early.area.y + 9), >,
                   mg_chart_get_color (chart, early.value));
}

static void
test_other_bounds (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "parts", 2);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) chart = NULL;
  MgHit hit;

  spec.start = 2 * MG_TEST_SECOND;
  spec.end = 18 * MG_TEST_SECOND;
  chart = mg_test_lay_out (&spec);
  hit = mg_test_pick (chart, 0.1, 0.5);
  g_assert_cmpuint (hit.part, ==, 0);
  g_assert_cmpfloat (hit.area.x, ==, mg_chart_get_plot (chart)->x);
  g_assert_cmpuint (mg_test_pick (chart, 0.15, 0.5).part, ==, 1);
  g_assert_false (mg_chart_pick (chart, 600, 200, &hit));
}

static void
test_mode (void)
{
  g_autoptr (MgChart) chart = create_small ("mode", NULL);
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  MgHit hit = mg_test_pick (chart, 0.7, 0.5);
  MgColor wait = mg_chart_get_color (chart, find_value (chart, "wait"));

  mg_test_assert_says (chart, &hit, "wait. Share: 75%");
  g_assert_cmphex (mg_test_get_pixel (image, hit.area.x + 5, hit.area.y + 0.27 * hit.area.height),
                   ==, wait);
  g_assert_cmphex (mg_test_get_pixel (image, hit.area.x + 5, hit.area.y + 0.23 * hit.area.height),
                   !=, wait);
}

static MgAnalysis *
analyse_variables (MgSource *source)
{
  g_autoptr (MgRequest) request = mg_request_new ();

  request->filter.types = g_strsplit ("speed_used balance", " ", 0);
  request->n_parts = 2;
  return mg_analysis_new (source, request, NULL, NULL, NULL);
}

static void
test_variables (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_variables ();
  g_autoptr (MgAnalysis) analysis = analyse_variables (source);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) chart = mg_test_lay_out (&spec);
  g_autoptr (GError) error = NULL;
  MgHit hit = { MG_HIT_NONE };
  MgHit used = hit, balance = hit;

  g_assert_cmpstr (spec.view->name, ==, "variables");
  g_assert_nonnull (mg_test_find_entry (chart, "Capacity"));
  while (mg_chart_move (chart, MG_MOVE_UP, &hit))
    if (hit.value == find_value (chart, "speed_used"))
      used = hit;
    else if (hit.value == find_value (chart, "balance"))
      balance = hit;
  mg_test_assert_says (chart, &used, "500" NBSP "Mflop/s. Share of the capacity: 25%");
  mg_test_assert_says (chart, &balance, "−3");
  /* On the axis of the speeds, it would have no height. */
  g_assert_cmpfloat (balance.area.height, >, 80);

  spec.view = mg_view_find ("mode");
  g_assert_null (mg_chart_new (&spec, NULL, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_USAGE);
}

static void
test_curves (void)
{
  g_autoptr (MgChart) chart = create_small ("curves", NULL);
  guint n_levels = mg_chart_get_spec (chart)->analysis->levels->len;
  MgHit hit = mg_test_pick (chart, 0, 0.5);

  g_assert_cmpuint (hit.level, ==, n_levels - 1);
  mg_test_assert_says (chart, &hit, "1 part. Information: 0%");
  while (mg_chart_move (chart, MG_MOVE_RIGHT, &hit))
    {
      MgHit picked;

      g_assert_true (mg_chart_pick (chart, hit.area.x + hit.area.width / 2 - 1, 100, &picked));
      g_assert_true (mg_hit_equal (&picked, &hit));
    }
  g_assert_cmpuint (hit.level, ==, 0);
  mg_test_assert_says (chart, &hit, "Information: 100%");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stacks/areas", test_areas);
  g_test_add_func ("/stacks/other", test_other);
  g_test_add_func ("/stacks/palette", test_palette);
  g_test_add_func ("/stacks/keyboard", test_keyboard);
  g_test_add_func ("/stacks/overlay", test_overlay);
  g_test_add_func ("/stacks/other-bounds", test_other_bounds);
  g_test_add_func ("/stacks/mode", test_mode);
  g_test_add_func ("/stacks/variables", test_variables);
  g_test_add_func ("/stacks/curves", test_curves);
  return g_test_run ();
}
