/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "../mg-test-chart.h"
#include "chart/mg-theme.h"

static MgChart *
lay_out (MgAnalysis *analysis, const char *option)
{
  MgChartSpec spec = mg_test_spec (analysis);

  spec.view = mg_view_find ("model");
  spec.options = (const char *[]){ option, NULL };
  return mg_test_lay_out (&spec);
}

/* @row and @slice are those of the small trace: 4 by 100. */
static void
assert_heat (const MgChart *chart, guint row, guint slice, double amount)
{
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  const MgRect *plot = mg_chart_get_plot (chart);
  MgTheme theme;

  mg_theme_init (&theme, &mg_chart_get_spec (chart)->look, mg_chart_get_spec (chart)->width);
  g_assert_cmphex (mg_test_get_pixel (image, plot->x + plot->width * (slice + 0.5) / 100,
                                      plot->y + plot->height * (row + 0.5) / 4),
                   ==, mg_theme_get_heat (&theme, amount));
}

static void
test_cells (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "distribution", 2);
  g_autoptr (MgChart) largest = lay_out (analysis, NULL);
  g_autoptr (MgChart) waiting = lay_out (analysis, "cells=wait");
  MgHit hit = mg_test_pick (waiting, 0.705, 0.3);

  assert_heat (largest, 0, 70, 1);
  assert_heat (largest, 1, 70, 0);
  assert_heat (waiting, 1, 20, 0);
  assert_heat (waiting, 1, 70, 1);

  g_assert_cmpuint (hit.part, ==, 1);
  g_assert_cmpint (hit.start, ==, 4 * MG_TEST_SECOND);
  mg_test_assert_says (waiting, &hit, "rank-1");
  mg_test_assert_says (waiting, &hit, "100");
}

static void
test_parts (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "map", 4);
  g_autoptr (MgChart) chart = lay_out (analysis, NULL);
  MgHit hit = mg_test_pick (chart, 0.7, 0.1);

  g_assert_cmpuint (hit.n_rows, ==, 1);
  g_assert_false (mg_chart_move (chart, MG_MOVE_UP, &hit));
  g_assert_true (mg_chart_move (chart, MG_MOVE_DOWN, &hit));
  g_assert_cmpuint (hit.first_row, ==, 1);
  g_assert_true (mg_chart_move (chart, MG_MOVE_LEFT, &hit));
  g_assert_cmpint (hit.start, ==, 0);
  g_assert_false (mg_chart_move (chart, MG_MOVE_LEFT, &hit));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model-view/cells", test_cells);
  g_test_add_func ("/model-view/parts", test_parts);
  return g_test_run ();
}
