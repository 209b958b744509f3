/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pixel is the mean of the innermost states in it, whichever way it is worked out. */

#include <math.h>

#include "chart/details/mg-summary.h"
#include "chart/mg-test-chart.h"
#include "model/mg-random-trace.h"
#include "support/mg-test.h"

#define MOST_WIDTH 400

static int
get_channel (guint32 pixel, guint channel)
{
  return pixel >> 8 * channel & 0xFF;
}

static guint32 *
dup_random_pixels (GRand *rand, const MgTrace *trace)
{
  guint32 *pixels = g_new (guint32, trace->n_values);

  for (guint32 v = 0; v < trace->n_values; v++)
    pixels[v] = g_rand_int_range (rand, 0, 6) > 0 ? mg_pixel_from_color (g_rand_int (rand)) : 0;
  return pixels;
}

static double
get_overlap (double start, double end, double from, double to)
{
  return fmax (0, fmin (end, to) - fmax (start, from));
}

static double
sum_naively (GArray *records, const guint32 *pixels, guint channel, double from, double to)
{
  double sum = 0;

  for (guint i = 0; i < records->len; i++)
    {
      const MgPlainRecord *record = &g_array_index (records, MgPlainRecord, i);

      if (record->kind == MG_KIND_STATE)
        sum += get_channel (pixels[record->value], channel) *
               (get_overlap (record->start, record->end, from, to) -
                get_overlap (record->inner_start[0], record->inner_end[0], from, to) -
                get_overlap (record->inner_start[1], record->inner_end[1], from, to));
    }
  return sum;
}

static void
test_proportions (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgShader) shader = mg_shader_new ();

  for (guint round = 0; round < 60; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
      g_autofree guint32 *pixels = dup_random_pixels (rand, trace);
      guint width = g_rand_int_range (rand, 1, round % 2 == 0 ? 12 : MOST_WIDTH);
      MgTime start = g_rand_int_range (rand, -10, trace->end / 2);
      MgTime end = g_rand_int_range (rand, start + 1, trace->end + 10);
      double ticks = (double) (end - start) / width;
      guint32 row[MOST_WIDTH];

      mg_shader_begin (shader, start, end, width, trace->n_containers);
      for (guint32 l = 0; l < trace->n_lanes; l++)
        mg_shader_add_lane (shader, &trace->lanes[l], pixels);
      mg_shader_resolve (shader, 1, 0, row);

      for (guint x = 0; x < width; x++)
        for (guint channel = 0; channel < 4; channel++)
          g_assert_cmpfloat_with_epsilon (
              get_channel (row[x], channel),
              sum_naively (records, pixels, channel, start + x * ticks, start + (x + 1) * ticks) /
                  ticks / trace->n_containers,
              0.52);
    }
}

/* Running sums differ by no more than one pixel can hold, so nothing moves further or is lost. */
static void
test_summary (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  MgGeneratorParams params = mg_generator_params_default ();
  g_autoptr (MgShader) shader = mg_shader_new ();
  g_autoptr (MgSource) source = NULL;
  g_autofree guint32 *pixels = NULL;
  const MgLane *lane;
  MgSummary *summary, *shared;

  params.n_ranks = 2;
  params.n_states = 100000;
  params.depth = 2;
  source = mg_test_source_new_generated (&params);
  lane = source->trace->lanes;
  pixels = dup_random_pixels (rand, source->trace);
  summary = mg_summary_new (source->trace, pixels, NULL);

  for (guint zoom = 1; zoom < 30; zoom += 4)
    {
      MgTime span = (lane->end - lane->start) / zoom;
      MgTime start = lane->start + g_rand_double (rand) * (lane->end - lane->start - span);
      guint32 exact[MOST_WIDTH], quick[MOST_WIDTH];
      int drift = 0;

      g_assert_true (mg_summary_serves (lane, (double) span / MOST_WIDTH));
      mg_shader_begin (shader, start, start + span, MOST_WIDTH, 1);
      mg_shader_add_lane (shader, lane, pixels);
      mg_shader_resolve (shader, 1, 0, exact);
      mg_shader_begin (shader, start, start + span, MOST_WIDTH, 1);
      mg_summary_add_lane (summary, shader, lane, (double) span / MOST_WIDTH);
      mg_shader_resolve (shader, 1, 0, quick);
      for (guint x = 0; x < MOST_WIDTH; x++)
        {
          drift += get_channel (quick[x], zoom % 3) - get_channel (exact[x], zoom % 3);
          g_assert_cmpint (ABS (drift), <, 128);
        }
    }
  g_assert_false (mg_summary_serves (lane, 1));

  shared = mg_summary_new (source->trace, pixels, summary);
  g_assert_true (shared == summary);
  mg_summary_unref (shared);
  pixels[0]++;
  shared = mg_summary_new (source->trace, pixels, summary);
  g_assert_true (shared != summary);
  mg_summary_unref (shared);
  mg_summary_unref (summary);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shader/proportions", test_proportions);
  g_test_add_func ("/shader/summary", test_summary);
  return g_test_run ();
}
