/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <locale.h>
#include <math.h>

#include "chart/mg-ticks.h"
#include "support/mg-test.h"

#define NBSP "\u00A0"
#define BILLION G_GINT64_CONSTANT (1000000000)

static char *
join_labels (const MgTicks *ticks)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < ticks->n_ticks; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", ticks->ticks[i].label.text);
  return g_string_free (text, FALSE);
}

static void
check_time (MgClock clock, const char *given_unit, MgTime start, MgTime end, const char *labels,
            const char *unit, const char *origin)
{
  MgTimeFormat format = mg_time_format_make (&clock, given_unit);
  g_autofree char *joined = NULL;
  MgTicks ticks;

  mg_ticks_for_time (&ticks, &format, start, end, 5);
  joined = join_labels (&ticks);
  g_assert_cmpstr (joined, ==, labels);
  g_assert_cmpstr (ticks.unit, ==, unit);
  g_assert_cmpstr (ticks.origin.text, ==, origin);
}

static void
test_time (void)
{
  MgClock seconds = { 0, BILLION, TRUE };
  MgClock bare = { 0, BILLION, FALSE };
  MgClock epoch = { 1700000123, BILLION, TRUE };

  check_time (seconds, NULL, 0, 10 * BILLION, "0|2|4|6|8|10", "s", "");
  check_time (seconds, NULL, 0, BILLION / 2, "0|100|200|300|400|500", "ms", "");
  check_time (seconds, "s", 0, BILLION / 2, "0|0.1|0.2|0.3|0.4|0.5", "s", "");
  check_time (seconds, NULL, 3, 8, "3|4|5|6|7|8", "ns", "");
  check_time (seconds, NULL, -BILLION, BILLION, "−1.0|−0.5|0|0.5|1.0", "s", "");
  check_time (bare, NULL, 0, BILLION / 2, "0|0.1|0.2|0.3|0.4|0.5", NULL, "");
  check_time (bare, NULL, 0, 500, "0|100|200|300|400|500", "×10⁻⁹", "");
  check_time (bare, "ms", 0, BILLION / 2, "0|100|200|300|400|500", "µs", "");
  check_time (epoch, NULL, 0, 5 * BILLION, "3|4|5|6|7|8", "s", "1700000120" NBSP "s");
  check_time (epoch, NULL, 123456781, 123456786, "1|2|3|4|5|6", "ns",
              "1700000123.12345678" NBSP "s");
}

static char *
dup_plain_number (const char *label)
{
  GString *text = g_string_new (label);

  g_string_replace (text, "−", "-", 1);
  g_string_replace (text, NBSP "s", "", 1);
  return g_string_free (text, FALSE);
}

/* Reads a label back as a person would: the origin, plus the number in its unit. */
static double
read_tick (const MgClock *clock, const MgTicks *ticks, guint index)
{
  static const char *const units[] = { "s", "ms", "µs", "ns" };
  g_autofree char *number = dup_plain_number (ticks->ticks[index].label.text);
  g_autofree char *origin = dup_plain_number (ticks->origin.text);
  double seconds = g_ascii_strtod (number, NULL);
  MgTime base;

  for (guint i = 0; !g_str_equal (units[i], ticks->unit); i++)
    seconds /= 1000;
  if (origin[0] == '\0')
    return (seconds - clock->origin) * clock->ticks_per_unit;
  g_assert_true (mg_clock_parse (clock, origin, &base));
  return base + seconds * clock->ticks_per_unit;
}

static void
test_labels_are_true (void)
{
  static const MgClock clocks[] = {
    { 0, BILLION, TRUE },
    { 1700000123, BILLION, TRUE },
    { -77, 1000 * BILLION, TRUE },
    { 86400, 2593906001, TRUE },
    { 0, 1000, TRUE },
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 5000; round++)
    {
      const MgClock *clock = &clocks[round % G_N_ELEMENTS (clocks)];
      MgTimeFormat format = mg_time_format_make (clock, NULL);
      MgTime start =
          (MgTime) pow (10, g_rand_double_range (rand, 0, 13)) * (round % 7 == 0 ? -1 : 1);
      MgTime span = (MgTime) pow (10, g_rand_double_range (rand, 0, 13));
      double most = g_rand_double_range (rand, 5, 25);
      MgTicks ticks;

      mg_ticks_for_time (&ticks, &format, start, start + span, most);
      g_assert_cmpuint (ticks.n_ticks, >=, 2);
      g_assert_cmpfloat (ticks.n_ticks, <=, most + 1);
      for (guint i = 0; i < ticks.n_ticks; i++)
        g_assert_cmpfloat_with_epsilon (read_tick (clock, &ticks, i),
                                        start + ticks.ticks[i].place * span, 0.6 + 1e-6 * span);
    }
}

static void
check_scale (MgScale scale, double most, const char *labels)
{
  MgTimeFormat format = mg_time_format_make (&(MgClock){ 0, BILLION, TRUE }, NULL);
  g_autofree char *joined = NULL;
  MgTicks ticks;

  mg_ticks_for_scale (&ticks, &scale, &format, most);
  joined = join_labels (&ticks);
  g_assert_cmpstr (joined, ==, labels);
}

static void
test_scales (void)
{
  check_scale ((MgScale){ MG_SCALE_NUMBER, 0, 64 }, 4, "0|20|40|60");
  check_scale ((MgScale){ MG_SCALE_NUMBER, -1, 0.3 }, 3, "−1.0|−0.5|0");
  check_scale ((MgScale){ MG_SCALE_NUMBER, 0, 1.25e9 }, 3, "0|0.5" NBSP "G|1.0" NBSP "G");
  check_scale ((MgScale){ MG_SCALE_WHOLE, 0, 2 }, 10, "0|1|2");
  check_scale ((MgScale){ MG_SCALE_PERCENT, 0, 1 }, 2, "0%|50%|100%");
  check_scale ((MgScale){ MG_SCALE_WHOLE, 1, 100, TRUE }, 10, "1|2|5|10|20|50|100");
  check_scale ((MgScale){ MG_SCALE_DURATION, 1e-4, 1e-2, TRUE }, 3,
               "100" NBSP "µs|1" NBSP "ms|10" NBSP "ms");
  check_scale ((MgScale){ MG_SCALE_NUMBER, 0, 2e-19 }, 2, "0|1e-19|2e-19");
  check_scale ((MgScale){ MG_SCALE_NUMBER, 0, INFINITY }, 4, "");
}

static void
test_phrases (void)
{
  MgTimeFormat format = mg_time_format_make (&(MgClock){ 0, BILLION, TRUE }, NULL);
  MgTimeFormat epoch = mg_time_format_make (&(MgClock){ 1700000123, BILLION, TRUE }, NULL);
  const struct
  {
    MgPhrase phrase;
    const char *text;
  } cases[] = {
    { mg_format_number (0.012345), "0.0123" },
    { mg_format_number (-2.5), "−2.5" },
    { mg_format_amount (6.4e10, "flop/s"), "64" NBSP "Gflop/s" },
    { mg_format_percent (0.456), "46%" },
    { mg_format_percent (0.0123), "1.2%" },
    { mg_format_percent (1e-6), "<" NBSP "0.1%" },
    { mg_format_percent (0.99999), ">" NBSP "99.9%" },
    { mg_format_percent (1), "100%" },
    { mg_format_duration (&format, 0.00099999), "1" NBSP "ms" },
    { mg_format_span (&format, 4 * BILLION, 6 * BILLION), "4.00 to 6.00" NBSP "s" },
    { mg_format_span (&epoch, 5, 9), "1700000123.000000005 to 1700000123.000000009" NBSP "s" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (cases[i].phrase.text, ==, cases[i].text);
}

static void
test_french (void)
{
  if (setlocale (LC_NUMERIC, "fr_FR.UTF-8") == NULL)
    {
      g_test_skip ("There is no French locale");
      return;
    }
  check_time ((MgClock){ 0, BILLION, FALSE }, NULL, 0, BILLION / 2, "0|0,1|0,2|0,3|0,4|0,5", NULL,
              "");
  check_time ((MgClock){ 9, BILLION, FALSE }, "s", 500000000, 500000005, "0|1|2|3|4|5", "ns",
              "9,5" NBSP "s");
  setlocale (LC_NUMERIC, "C");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ticks/time", test_time);
  g_test_add_func ("/ticks/labels-are-true", test_labels_are_true);
  g_test_add_func ("/ticks/scales", test_scales);
  g_test_add_func ("/ticks/phrases", test_phrases);
  g_test_add_func ("/ticks/french", test_french);
  return g_test_run ();
}
