/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <pango/pango.h>

#include "chart/details/mg-details.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-export.h"
#include "chart/mg-test-chart.h"
#include "model/mg-random-trace.h"
#include "support/mg-test.h"
#include "util/mg-error.h"

#define SECOND MG_TEST_SECOND

/* For 10 s, "a" is in "outer", and in "inner" from 4 s and a nanosecond to 6 s. It has an event at
 * 8 s. "b" flickers between "on", for a quarter of the time, and "off", with one "rare" state at 7
 * s. "c" has only a variable. A message goes from a to b at 1 s, and one comes back too early at 9
 * s. */
static MgSource *
make_source (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 states = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  guint32 events = mg_builder_add_type (builder, MG_KIND_EVENT, "Event", MG_NO_COLOR);
  guint32 load = mg_builder_add_type (builder, MG_KIND_VARIABLE, "load", MG_NO_COLOR);
  guint32 sent = mg_builder_add_value (
      builder, mg_builder_add_type (builder, MG_KIND_LINK, "Link", MG_NO_COLOR), "sent",
      MG_NO_COLOR);
  guint32 on = mg_builder_add_value (builder, states, "on", MG_NO_COLOR);
  guint32 off = mg_builder_add_value (builder, states, "off", MG_NO_COLOR);
  guint32 a = mg_builder_add_container (builder, MG_ROOT, "a", "Rank");
  guint32 b = mg_builder_add_container (builder, MG_ROOT, "b", "Rank");
  MgLaneBuilder *lane = mg_builder_get_lane (builder, a, states);

  mg_lane_builder_add_state (lane, 0, 10 * SECOND,
                             mg_builder_add_value (builder, states, "outer", MG_NO_COLOR), 0, 0);
  mg_builder_add_field (builder, mg_builder_add_field_name (builder, "Job"), "<i>7\n", 5);
  mg_lane_builder_add_state (lane, 4 * SECOND + 1, 6 * SECOND,
                             mg_builder_add_value (builder, states, "inner", MG_NO_COLOR),
                             mg_builder_take_fields (builder), 0);
  mg_lane_builder_add_event (mg_builder_get_lane (builder, a, events), 8 * SECOND,
                             mg_builder_add_value (builder, events, "ping", MG_NO_COLOR), 0, 0);

  lane = mg_builder_get_lane (builder, b, states);
  for (MgTime start = 0; start < 10 * SECOND; start += SECOND / 5000)
    {
      mg_lane_builder_add_state (
          lane, start, start + SECOND / 20000,
          start == 7 * SECOND ? mg_builder_add_value (builder, states, "rare", MG_NO_COLOR) : on, 0,
          0);
      mg_lane_builder_add_state (lane, start + SECOND / 20000, start + SECOND / 5000, off, 0, 0);
    }

  lane =
      mg_builder_get_lane (builder, mg_builder_add_container (builder, MG_ROOT, "c", "Host"), load);
  mg_lane_builder_set_amount (lane, 0, 2.5, 0);
  mg_lane_builder_set_amount (lane, 5 * SECOND, 10, 0);
  mg_builder_add_link (builder, &(MgLink){ SECOND, 2 * SECOND, 0, a, b, MG_ROOT, sent }, 0);
  mg_builder_add_link (builder, &(MgLink){ 9 * SECOND, 9 * SECOND - 1000, 0, b, a, MG_ROOT, sent },
                       0);
  return mg_test_source_finish (builder);
}

static MgChart *
lay_out (MgSource *source, const char *option)
{
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "timeline", 0);
  MgChartSpec spec = mg_test_spec (analysis);

  spec.options = (const char *[]){ option, NULL };
  return mg_test_lay_out (&spec);
}

/* @row is a row's number plus a share of its height. */
static double
get_y (const MgChart *chart, double row)
{
  double top = mg_chart_get_y (chart, (guint) row);

  return top + (row - (guint) row) * (mg_chart_get_y (chart, (guint) row + 1) - top);
}

static MgHit
pick (const MgChart *chart, double seconds, double row)
{
  MgHit hit;

  g_assert_true (
      mg_chart_pick (chart, mg_chart_get_x (chart, seconds * SECOND), get_y (chart, row), &hit));
  return hit;
}

static MgColor
get_pixel (const MgChart *chart, double seconds, double row)
{
  g_autoptr (cairo_surface_t) image = mg_chart_render (chart);

  return mg_test_get_pixel (image, mg_chart_get_x (chart, seconds * SECOND), get_y (chart, row));
}

static MgColor
get_color (const MgChart *chart, const char *name)
{
  return mg_test_find_entry (chart, name)->color;
}

static double
get_distance (MgColor a, MgColor b)
{
  return mg_lab_distance (mg_color_to_lab (a), mg_color_to_lab (b));
}

static void
test_pixels (void)
{
  g_autoptr (MgSource) source = make_source ();
  g_autoptr (MgChart) chart = lay_out (source, NULL);
  g_autoptr (MgChart) found = lay_out (source, "find=RAR");

  g_assert_cmphex (get_pixel (chart, 5.8, 0.05), ==, get_color (chart, "outer"));
  g_assert_cmphex (get_pixel (chart, 5.8, 0.7), ==, get_color (chart, "inner"));
  g_assert_cmphex (get_pixel (chart, 6.2, 0.7), ==, get_color (chart, "outer"));
  for (guint i = 0; i < 10; i++)
    g_assert_cmpfloat (
        get_distance (get_pixel (chart, 3 + 0.3 * i, 1.5),
                      mg_color_mix (get_color (chart, "off"), get_color (chart, "on"), 0.25)),
        <, 0.01);

  /* A 300th of a pixel stands out once it is sought. */
  g_assert_cmpfloat (get_distance (get_pixel (chart, 7, 1.5), get_pixel (chart, 6.5, 1.5)), <,
                     0.02);
  g_assert_cmpfloat (get_distance (get_pixel (found, 7, 1.5), get_pixel (found, 6.5, 1.5)), >, 0.1);
}

static void
test_colors_follow_the_palette (void)
{
  g_autoptr (MgSource) source = make_source ();
  g_autoptr (MgChart) first = lay_out (source, NULL);
  g_autoptr (MgPalette) palette = mg_palette_new ();
  g_autoptr (MgChart) shown = mg_chart_ref (first);
  MgChartSpec spec = *mg_chart_get_spec (first);

  spec.look.palette = palette;
  for (guint turn = 0; turn < 6; turn++)
    {
      g_autoptr (MgChart) previous = g_steal_pointer (&shown);
      g_autoptr (MgChart) fresh = NULL;

      if (turn == 1 || turn == 2)
        mg_palette_set_color (palette, "inner", 0x102030 * turn);
      mg_palette_set_hidden (palette, "inner", turn == 4);
      spec.look.dark = turn == 3;
      spec.previous = NULL;
      fresh = mg_test_lay_out (&spec);
      spec.previous = previous;
      shown = mg_test_lay_out (&spec);
      g_assert_cmphex (get_pixel (shown, 5.8, 0.7), ==, get_pixel (fresh, 5.8, 0.7));
      g_assert_cmphex (get_pixel (shown, 6.2, 0.7), ==, get_pixel (fresh, 6.2, 0.7));
    }
}

static void
test_ids_are_no_legend (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 states = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  guint32 rank = mg_builder_add_container (builder, MG_ROOT, "a", "Rank");
  g_autoptr (MgSource) source = NULL;
  g_autoptr (MgChart) chart = NULL;
  guint n_entries;

  mg_lane_builder_add_state (mg_builder_get_lane (builder, rank, states), 0, 10 * SECOND,
                             mg_builder_add_value (builder, states, "work", MG_NO_COLOR), 0, 0);
  for (guint n_values = 6; n_values <= 6000; n_values *= 1000)
    {
      guint32 type =
          mg_builder_add_type (builder, MG_KIND_EVENT, n_values > 6 ? "Push" : "Mark", MG_NO_COLOR);

      for (guint i = 0; i < n_values; i++)
        mg_lane_builder_add_event (
            mg_builder_get_lane (builder, rank, type), i * SECOND / 1000,
            mg_builder_add_value (builder, type, mg_phrase_printf ("%u", i).text, MG_NO_COLOR), 0,
            0);
    }
  source = mg_test_source_finish (builder);
  chart = lay_out (source, NULL);
  mg_chart_get_legend (chart, &n_entries);
  g_assert_cmpuint (n_entries, ==, 7);
}

static void
test_tooltips (void)
{
  g_autoptr (MgSource) source = make_source ();
  g_autoptr (MgChart) chart = lay_out (source, NULL);
  MgHit hit = pick (chart, 5, 0.6);
  g_autofree char *markup = mg_chart_dup_tooltip (chart, &hit);

  mg_test_assert_says (chart, &hit, "Inside: outer. Start: 4.000000001");
  mg_test_assert_says (chart, &hit, "Duration: 1.999999999");
  g_assert_nonnull (strstr (markup, "&lt;i&gt;7"));
  g_assert_cmpint (mg_timeline_snap (chart, hit.area.x + 3, hit.area.y + 5), ==, 4 * SECOND + 1);

  hit = pick (chart, 5, 0.05);
  g_assert_cmpuint (hit.value, ==, mg_test_find_value (source->trace, "outer"));
  hit = pick (chart, 8, 0.92);
  mg_test_assert_says (chart, &hit, "ping. Type: Event. Producer: a. Time: 8");
  hit = pick (chart, 5, 1.5);
  mg_test_assert_says (chart, &hit, "off: 75%. on: 25%");
  hit = pick (chart, 9, 1.2);
  mg_test_assert_says (chart, &hit, "Sender: b. Receiver: a");
  mg_test_assert_says (chart, &hit, "It arrives before it leaves");
  g_assert_nonnull (mg_test_find_entry (chart, "Message that arrives before it leaves"));

  g_assert_true (mg_chart_pick (chart, mg_chart_get_x (chart, 3 * SECOND),
                                mg_chart_get_y (chart, 2) + 50, &hit));
  mg_test_assert_says (chart, &hit, "load. Amount: 2.5. Producer: c");
}

static void
assert_moves (const MgChart *chart, MgMove move, MgHit *hit, const char *text)
{
  g_assert_true (mg_chart_move (chart, move, hit));
  mg_test_assert_says (chart, hit, text);
}

static void
test_keyboard (void)
{
  g_autoptr (MgSource) source = make_source ();
  g_autoptr (MgChart) chart = lay_out (source, NULL);
  MgHit hit = { 0 };

  assert_moves (chart, MG_MOVE_FIRST, &hit, "a");
  assert_moves (chart, MG_MOVE_RIGHT, &hit, "outer. Type");
  assert_moves (chart, MG_MOVE_DOWN, &hit, "inner. Type");
  assert_moves (chart, MG_MOVE_UP, &hit, "outer. Type");
  g_assert_false (mg_chart_move (chart, MG_MOVE_UP, &hit));
  assert_moves (chart, MG_MOVE_DOWN, &hit, "inner. Type");
  assert_moves (chart, MG_MOVE_DOWN, &hit, "off: 7");
  assert_moves (chart, MG_MOVE_DOWN, &hit, "load");
  assert_moves (chart, MG_MOVE_LAST, &hit, "c · load");
  assert_moves (chart, MG_MOVE_RIGHT, &hit, "Amount: 2.5");
  assert_moves (chart, MG_MOVE_RIGHT, &hit, "Amount: 10");
  assert_moves (chart, MG_MOVE_LEFT, &hit, "Amount: 2.5");
  assert_moves (chart, MG_MOVE_LEFT, &hit, "c · load");
  assert_moves (chart, MG_MOVE_UP, &hit, "Other producers (1)");
}

static void
test_groups (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgChart) chart = lay_out (source, "collapse=east");
  g_autofree char *path = NULL;
  MgHit hit = pick (chart, 7, 0.5);
  gboolean is_collapsed;

  mg_test_assert_says (chart, &hit, "east. 2 producers");
  mg_test_assert_says (chart, &hit, "compute: 50%. wait: 50%");
  g_assert_cmpfloat (
      get_distance (get_pixel (chart, 7, 0.5),
                    mg_color_mix (get_color (chart, "compute"), get_color (chart, "wait"), 0.5)),
      <, 0.01);
  g_assert_cmpuint (pick (chart, 8, 3.5).first_row, ==, 3);

  g_assert_true (mg_chart_move (chart, MG_MOVE_FIRST, &hit));
  g_assert_true (mg_timeline_get_group (chart, &hit, &path, &is_collapsed));
  g_assert_cmpstr (path, ==, "east");
  g_assert_true (is_collapsed);
}

static void
test_no_curtain (void)
{
  MgGeneratorParams params = mg_generator_params_default ();
  g_autoptr (MgSource) source = NULL;
  g_autoptr (MgChart) with = NULL;
  g_autoptr (MgChart) without = NULL;
  g_autoptr (cairo_surface_t) one = NULL;
  g_autoptr (cairo_surface_t) two = NULL;
  const MgRect *plot;
  guint n_covered = 0;

  params.n_ranks = 16;
  params.n_states = 30000;
  params.links = TRUE;
  source = mg_test_source_new_generated (&params);
  with = lay_out (source, NULL);
  without = lay_out (source, "messages=no");
  one = mg_chart_render (with);
  two = mg_chart_render (without);
  plot = mg_chart_get_plot (with);
  for (int y = plot->y; y < plot->y + plot->height; y++)
    for (int x = plot->x; x < plot->x + plot->width; x++)
      n_covered += mg_test_get_pixel (one, x, y) != mg_test_get_pixel (two, x, y);
  g_assert_cmpuint (n_covered, >, 500);
  g_assert_cmpuint (n_covered, <, 0.08 * plot->width * plot->height);
}

/* With ten rows to a pixel, a single event must still be there. */
static void
test_thin_rows (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_EVENT, "Event", MG_NO_COLOR);
  guint32 usual = mg_builder_add_value (builder, type, "usual", MG_NO_COLOR);
  guint32 odd = mg_builder_add_value (builder, type, "odd", MG_NO_COLOR);
  g_autoptr (MgSource) source = NULL;
  g_autoptr (MgChart) chart = NULL;
  g_autoptr (cairo_surface_t) image = NULL;
  guint n_seen = 0;

  for (guint i = 0; i < 4000; i++)
    mg_lane_builder_add_event (
        mg_builder_get_lane (builder, mg_builder_add_container (builder, MG_ROOT, "p", "Rank"),
                             type),
        i == 1234 ? SECOND : i % 2 * 3 * SECOND, i == 1234 ? odd : usual, 0, 0);
  source = mg_test_source_finish (builder);
  chart = lay_out (source, NULL);
  image = mg_chart_render (chart);
  for (int y = 0; y < mg_chart_get_y (chart, 4000); y++)
    n_seen +=
        mg_test_get_pixel (image, mg_chart_get_x (chart, SECOND), y) == get_color (chart, "odd");
  g_assert_cmpuint (n_seen, ==, 1);
}

static void
test_bad_options (void)
{
  static const char *const options[] = { "shortest=soon", "ruler-to=", "groups=some", "events=1" };
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "timeline", 0);
  MgChartSpec spec = mg_test_spec (analysis);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (GError) error = NULL;

      spec.options = (const char *[]){ options[i], NULL };
      g_assert_null (mg_chart_new (&spec, NULL, &error));
      g_assert_error (error, MG_ERROR, MG_ERROR_USAGE);
    }
}

static void
test_vector_export (void)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();
  g_autoptr (MgAnalysis) analysis = mg_test_analyse (source, "timeline", 0);
  MgChartSpec spec = mg_test_spec (analysis);
  g_autoptr (GBytes) svg = mg_export_picture (&spec, 1, MG_PICTURE_SVG, NULL, NULL);

  g_assert_nonnull (g_strstr_len (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg), "<path"));
  g_assert_null (g_strstr_len (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg), "<image"));
}

static void
explore (GRand *rand, const MgChart *chart)
{
  const MgChartSpec *spec = mg_chart_get_spec (chart);

  cairo_surface_destroy (mg_chart_render (chart));
  for (guint i = 0; i < 20; i++)
    {
      g_autofree char *markup = NULL;
      MgHit hit;

      mg_chart_pick (chart, g_rand_double (rand) * spec->width, g_rand_double (rand) * spec->height,
                     &hit);
      g_free (mg_chart_dup_tooltip (chart, &hit));
      if (!mg_chart_move (chart, g_rand_int_range (rand, MG_MOVE_FIRST, MG_MOVE_DOWN + 1), &hit))
        continue;
      markup = mg_chart_dup_tooltip (chart, &hit);
      g_assert_true (pango_parse_markup (markup, -1, 0, NULL, NULL, NULL, NULL));
      g_assert_cmpfloat (hit.area.x + hit.area.width, <=, spec->width + 50);
    }
}

/* Every view of the records, at any size, zoom and scale. */
static void
test_random (void)
{
  static const char *const options[] = { NULL,         "find=v1",   "longest=1",
                                         "others=yes", "states=no", "groups=collapsed" };
  static const MgView *const views[] = { &mg_view_timeline, &mg_view_timeline, &mg_view_histogram,
                                         &mg_view_matrix };
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 160; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
      g_autoptr (MgSource) source = mg_source_new_for_trace (trace, "random");
      g_autoptr (MgAnalysis) analysis =
          mg_test_analyse (source, views[round % G_N_ELEMENTS (views)]->name, 0);
      MgChartSpec spec = mg_test_spec (analysis);
      g_autoptr (MgChart) chart = NULL;

      spec.width = g_rand_int_range (rand, 20, 500);
      spec.height = g_rand_int_range (rand, 20, 400);
      spec.look.scale = g_rand_int_range (rand, 2, 9) / 4.0;
      spec.look.caption = g_rand_boolean (rand);
      spec.start = g_rand_int_range (rand, -5, trace->end);
      spec.end = spec.start + g_rand_int_range (rand, 1, round % 3 == 0 ? 4 : trace->end);
      spec.first_row = g_rand_int_range (rand, 0, 3);
      spec.n_rows = g_rand_int_range (rand, 0, 4);
      spec.options =
          (const char *[]){ options[g_rand_int_range (rand, 0, G_N_ELEMENTS (options))], NULL };
      chart = mg_test_lay_out (&spec);
      explore (rand, chart);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/pixels", test_pixels);
  g_test_add_func ("/timeline/colors-follow-the-palette", test_colors_follow_the_palette);
  g_test_add_func ("/timeline/ids-are-no-legend", test_ids_are_no_legend);
  g_test_add_func ("/timeline/tooltips", test_tooltips);
  g_test_add_func ("/timeline/keyboard", test_keyboard);
  g_test_add_func ("/timeline/groups", test_groups);
  g_test_add_func ("/timeline/no-curtain", test_no_curtain);
  g_test_add_func ("/timeline/thin-rows", test_thin_rows);
  g_test_add_func ("/timeline/bad-options", test_bad_options);
  g_test_add_func ("/timeline/vector-export", test_vector_export);
  g_test_add_func ("/timeline/random", test_random);
  return g_test_run ();
}
