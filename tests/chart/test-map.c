/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-color.h"
#include "chart/mg-tiles.h"
#include "mg-test-chart.h"
#include "support/mg-test.h"

#define N_MANY 2048
#define CULPRIT 1000

static void
test_parts (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "map", 4);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) chart = mg_test_lay_out (&spec);
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);
  MgHit hit = mg_test_pick (chart, 0.7, 0.1);

  g_assert_cmpint (hit.kind, ==, MG_HIT_PART);
  g_assert_cmpuint (hit.n_rows, ==, 1);
  g_assert_cmphex (mg_test_get_pixel (image, hit.area.x + 4, hit.area.y + 4), ==,
                   mg_chart_get_color (chart, mg_test_find_value (source->trace, "compute")));
  mg_test_assert_says (chart, &hit, "rank-0. Bounds: 4.00 to 10.00");
  mg_test_assert_says (chart, &hit, "Deviation: 75%, with more compute");

  g_assert_true (mg_chart_move (chart, MG_MOVE_DOWN, &hit));
  g_assert_true (mg_chart_move (chart, MG_MOVE_DOWN, &hit));
  mg_test_assert_says (chart, &hit, "west. 2 producers: rank-2 to rank-3");
  g_assert_false (mg_chart_move (chart, MG_MOVE_DOWN, &hit));
  g_assert_true (mg_chart_move (chart, MG_MOVE_LEFT, &hit));
  mg_test_assert_says (chart, &hit, "All producers");
  g_assert_true (mg_chart_move (chart, MG_MOVE_RIGHT, &hit));
  g_assert_cmpuint (hit.first_row, ==, 2);

  g_assert_true (mg_chart_pick (chart, 20, 350, &hit));
  g_assert_cmpint (hit.kind, ==, MG_HIT_NODE);
  mg_test_assert_says (chart, &hit, "west");
  g_assert_cmpuint (mg_chart_get_row_at (chart, mg_chart_get_y (chart, 3) + 1), ==, 3);
}

/* All wait, but one computes from 4 to 6 s. */
static MgSource *
create_many (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  guint32 wait = mg_builder_add_value (builder, type, "wait", MG_NO_COLOR);
  guint32 compute = mg_builder_add_value (builder, type, "compute", MG_NO_COLOR);

  for (guint i = 0; i < N_MANY; i++)
    {
      g_autofree char *name = g_strdup_printf ("rank-%u", i);
      MgLaneBuilder *lane = mg_builder_get_lane (
          builder, mg_builder_add_container (builder, MG_ROOT, name, "Rank"), type);

      mg_lane_builder_add_state (lane, 0, 10 * MG_TEST_SECOND, wait, 0, 0);
      if (i == CULPRIT)
        mg_lane_builder_add_state (lane, 4 * MG_TEST_SECOND, 6 * MG_TEST_SECOND, compute, 0, 0);
    }
  return mg_test_source_finish (builder);
}

static MgAnalysis *
analyse (MgSource *source, const char *group, double p)
{
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (GError) error = NULL;
  MgAnalysis *analysis;

  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->group = g_strdup (group);
  request->n_slices = 20;
  request->p = p;
  analysis = mg_analysis_new (source, request, NULL, NULL, &error);
  g_assert_no_error (error);
  return analysis;
}

static void
test_culprit_shows (void)
{
  g_autoptr (MgSource) source = create_many ();
  g_autoptr (MgAnalysis) analysis = analyse (source, MG_GROUP_TRACE, 0.001);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (MgChart) chart = NULL;
  g_autoptr (MgChart) zoomed = NULL;
  g_autoptr (cairo_surface_t) image = NULL;
  MgHit hit, quiet;

  spec.view = mg_view_find ("deviation");
  chart = mg_test_lay_out (&spec);
  image = mg_chart_render (chart);
  hit = mg_test_pick (chart, 0.5, (CULPRIT + 0.5) / N_MANY);
  quiet = mg_test_pick (chart, 0.5, 0.1);
  g_assert_cmpint (hit.kind, ==, MG_HIT_FOLD);
  g_assert_cmpfloat (hit.area.height, >=, 4);
  mg_test_assert_says (chart, &hit, "Highest in: rank-1000");
  g_assert_cmpfloat (
      mg_color_to_lab (mg_test_get_pixel (image, hit.area.x + 9, hit.area.y + 2)).lightness + 0.2,
      <, mg_color_to_lab (mg_test_get_pixel (image, quiet.area.x + 9, quiet.area.y + 2)).lightness);

  spec.first_row = hit.first_row;
  spec.n_rows = hit.n_rows;
  zoomed = mg_test_lay_out (&spec);
  hit = mg_test_pick (zoomed, 0.5, (CULPRIT + 0.5 - spec.first_row) / spec.n_rows);
  g_assert_cmpint (hit.kind, ==, MG_HIT_PART);
  g_assert_cmpuint (hit.first_row, ==, CULPRIT);
  mg_test_assert_says (zoomed, NULL, "2048 producers. showing rank-");
}

/* Against the partition itself: a tile is a part, or holds whole parts and says if they line up. */
static void
check_tile (const MgAnalysis *analysis, const MgStrip *strip, const MgTile *tile)
{
  guint64 n_cells = 0;
  guint n_parts = 0;
  gboolean is_aligned = TRUE;

  for (const MgBlock *block = analysis->blocks; block < analysis->blocks + analysis->n_blocks;
       block++)
    if (block->first_row >= strip->first_row &&
        block->first_row + block->n_rows <= strip->first_row + strip->n_rows &&
        block->first >= tile->first && block->last <= tile->last)
      {
        n_cells += (guint64) block->n_rows * (block->last - block->first + 1);
        n_parts++;
        is_aligned &= block->first == tile->first && block->last == tile->last;
      }
  g_assert_cmpuint (n_cells, ==, (guint64) strip->n_rows * (tile->last - tile->first + 1));
  g_assert_cmpint (tile->block != MG_NONE, ==, n_parts == 1);
  g_assert_cmpint (tile->hatch, ==, is_aligned ? MG_HATCH_RISING : MG_HATCH_CROSSED);
}

static void
check_tiles (const MgChart *chart)
{
  const MgTiles *tiles = chart->state;
  guint64 n_cells = 0;

  for (guint i = 0; i < tiles->tiles->len; i++)
    {
      const MgTile *tile = mg_tiles_get (tiles, i);
      const MgStrip *strip = mg_tiles_get_strip (tiles, tile->strip);

      check_tile (chart->analysis, strip, tile);
      for (guint row = strip->first_row; row < strip->first_row + strip->n_rows; row++)
        if (row >= chart->spec.first_row && row < chart->spec.first_row + chart->spec.n_rows)
          {
            g_assert_true (mg_tiles_find (tiles, row, tile->last) == tile);
            n_cells += tile->last - tile->first + 1;
          }
    }
  g_assert_cmpuint (n_cells, ==, (guint64) chart->spec.n_rows * chart->analysis->model->n_slices);
}

static void
test_tiles_cover (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_states = 8000;
  params.noise = 0.3;
  params.fault_n_ranks = 5;
  params.fault_scattered = TRUE;
  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (MgSource) source = NULL;
      g_autoptr (MgAnalysis) analysis = NULL;
      g_autoptr (MgChart) chart = NULL;
      MgChartSpec spec;

      params.seed = round;
      params.n_ranks = g_rand_int_range (rand, 20, 300);
      params.fan_outs = round % 3 == 0 ? "3x1x7x5" : NULL;
      source = mg_test_source_new_generated (&params);
      analysis = analyse (source, round % 2 ? MG_GROUP_AUTO : MG_GROUP_TRACE,
                          g_rand_double_range (rand, 0, 0.4));
      spec = mg_test_spec (analysis);
      spec.height = g_rand_int_range (rand, 120, 600);
      spec.first_row = g_rand_int_range (rand, 0, 15);
      spec.n_rows = g_rand_int_range (rand, 1, 400);
      chart = mg_test_lay_out (&spec);
      check_tiles (chart);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/map/parts", test_parts);
  g_test_add_func ("/map/culprit-shows", test_culprit_shows);
  g_test_add_func ("/map/tiles-cover", test_tiles_cover);
  return g_test_run ();
}
