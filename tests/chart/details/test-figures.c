/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The histograms and the matrix. */

#include "chart/details/mg-details.h"
#include "chart/mg-test-chart.h"

static void
test_histograms (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "histogram", 0);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) chart = mg_test_lay_out (&spec);
  g_autoptr (MgChart) narrowed = NULL;
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  MgHit first = { 0 }, second;
  MgBinContents contents;

  g_assert_true (mg_chart_move (chart, MG_MOVE_FIRST, &first));
  mg_test_assert_says (chart, &first, "compute. 4 states: 80%. Shortest: 4");
  g_assert_cmphex (mg_test_get_pixel (image, first.area.x + 2, first.area.y + 2), ==,
                   mg_chart_get_color (chart, first.value));
  second = first;
  g_assert_true (mg_chart_move (chart, MG_MOVE_RIGHT, &second));
  g_assert_false (mg_chart_move (chart, MG_MOVE_RIGHT, &second));

  contents = mg_histogram_get_contents (chart, &second, &first);
  g_assert_cmpstr (contents.name, ==, "compute");
  g_assert_cmpuint (contents.count, ==, 5);
  g_assert_cmpint (contents.shortest, ==, 4 * MG_TEST_SECOND);
  g_assert_cmpint (contents.longest, ==, 6 * MG_TEST_SECOND);

  /* A state that reaches into the selection counts with all of its duration. */
  spec.start = 8 * MG_TEST_SECOND;
  spec.end = 9 * MG_TEST_SECOND;
  spec.first_row = spec.n_rows = 2;
  narrowed = mg_test_lay_out (&spec);
  g_assert_true (mg_chart_move (narrowed, MG_MOVE_FIRST, &first));
  mg_test_assert_says (narrowed, &first, "wait. 2 states: 100%. Shortest: 6");
  g_assert_null (mg_test_find_entry (narrowed, "compute"));
}

static MgSource *
make_ring (void)
{
  MgGeneratorParams params = mg_generator_params_default ();

  params.fan_outs = "2x4";
  params.n_states = 8 * 3 * 10;
  params.links = TRUE;
  return mg_test_source_new_generated (&params);
}

static void
test_matrix (void)
{
  g_autoptr (MgSource) source = make_ring ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "matrix", 0);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) ranks = mg_test_lay_out (&spec);
  g_autoptr (MgChart) hosts = NULL;
  MgHit hit = mg_test_pick (ranks, 3.5 / 8, 2.5 / 8);

  mg_test_assert_says (ranks, &hit, "10 messages. Sender: rank-2. Receiver: rank-3");
  g_assert_cmpuint (hit.first_row, ==, 2);
  g_assert_cmpuint (hit.n_rows, ==, 2);
  g_assert_true (mg_chart_move (ranks, MG_MOVE_DOWN, &hit));
  mg_test_assert_says (ranks, &hit, "0 messages. Sender: rank-3. Receiver: rank-3");
  g_assert_cmpuint (mg_matrix_get_level (ranks), ==, 2);

  spec.options = (const char *[]){ "level=1", "measure=time", NULL };
  hosts = mg_test_lay_out (&spec);
  hit = mg_test_pick (hosts, 0.75, 0.75);
  mg_test_assert_says (hosts, &hit, "30 messages. Sender: host-1. Receiver: host-1");
  mg_test_assert_says (hosts, NULL, "80 messages");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/figures/histograms", test_histograms);
  g_test_add_func ("/figures/matrix", test_matrix);
  return g_test_run ();
}
