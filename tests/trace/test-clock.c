/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "support/mg-test.h"
#include "trace/mg-clock.h"
#include "trace/mg-slicing.h"

static void
test_decimal_forms (void)
{
  static const struct
  {
    const char *text;
    MgDecimal decimal;
  } good[] = {
    { "12", { 12, 0 } },
    { ".5", { 0, MG_DECIMAL_ONE / 2 } },
    { "+7,25", { 7, MG_DECIMAL_ONE / 4 } },
    { "-0.25", { -1, MG_DECIMAL_ONE / 4 * 3 } },
    { "1.5530193000000e+01", { 15, 530193000000000000 } },
    { "25E-4", { 0, 2500000000000000 } },
    { "1712195495519689.047", { 1712195495519689, 47000000000000000 } },
    { "1700000000000000001", { 1700000000000000001, 0 } },
    { "0.1000000000000000000009", { 0, MG_DECIMAL_ONE / 10 } },
  };
  const char *bad[] = {
    "", "-", ".", "1e", "1.2.3", "1,234.5", "nan", "inf", "0x10", "1e19", "1 "
  };
  MgDecimal decimal;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (mg_decimal_parse (good[i].text, strlen (good[i].text), &decimal));
      g_assert_cmpint (decimal.whole, ==, good[i].decimal.whole);
      g_assert_cmpint (decimal.fraction, ==, good[i].decimal.fraction);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (mg_decimal_parse (bad[i], strlen (bad[i]), &decimal));
}

static void
test_quick_forms_agree (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  char buffer[3 * MG_DECIMAL_PADDING + 36];
  char *text = buffer + MG_DECIMAL_PADDING;

  for (guint turn = 0; turn < 100000; turn++)
    {
      gsize length = g_rand_int_range (random, 1, 36);
      MgDecimal quick = { 0 }, plain = { 0 };
      g_autofree char *copy = NULL;
      double number = 0, quick_number = 0;
      gboolean is_number;
      char *end;

      for (gsize i = 0; i < sizeof buffer; i++)
        buffer[i] = g_rand_int_range (random, 0, 60) == 0 ? "-e. x/:"[turn % 7]
                                                          : '0' + g_rand_int_range (random, 0, 10);
      text[g_rand_int_range (random, 0, 20)] = '.';
      text[0] = turn % 9 == 0 ? '-' : text[0];
      text[length] = turn % 8 == 0 ? '5' : ' ';

      is_number = mg_decimal_parse (text, length, &plain);
      g_assert_cmpint (mg_decimal_parse_padded (text, length, &quick), ==, is_number);
      g_assert_cmpmem (&quick, sizeof quick, &plain, sizeof plain);
      g_assert_cmpint (
          mg_decimal_parse_like (text, length, g_rand_int_range (random, 0, length + 1), &quick),
          ==, is_number);
      g_assert_cmpmem (&quick, sizeof quick, &plain, sizeof plain);

      copy = g_strndup (text, length);
      is_number = mg_decimal_parse_double (text, length, &number);
      g_assert_cmpint (mg_decimal_parse_double_padded (text, length, &quick_number), ==, is_number);
      if (is_number)
        {
          g_assert_cmpfloat (number, ==, g_ascii_strtod (copy, &end));
          g_assert_cmpfloat (quick_number, ==, number);
        }
    }
}

static void
test_format (void)
{
  MgClock epoch = { 1700000000, 1000000000 };
  MgClock plain = { 0, 1000 };
  char buffer[MG_CLOCK_BUFFER_SIZE];

  g_assert_cmpstr (mg_clock_format (&epoch, 150, -1, buffer), ==, "1700000000.00000015");
  g_assert_cmpstr (mg_clock_format (&epoch, -1, 6, buffer), ==, "1700000000.000000");
  g_assert_cmpstr (mg_clock_format (&plain, -1500, -1, buffer), ==, "-1.5");
  g_assert_cmpstr (mg_clock_format (&plain, -4, 2, buffer), ==, "0.00");
  g_assert_cmpstr (mg_clock_format (&plain, 3000, -1, buffer), ==, "3");
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  const MgClock clocks[] = { { 0, 1 }, { -5, 1000000000000 }, { 1700000000, 2594079231 } };
  char buffer[MG_CLOCK_BUFFER_SIZE];

  for (guint turn = 0; turn < 30000; turn++)
    {
      const MgClock *clock = &clocks[turn % G_N_ELEMENTS (clocks)];
      MgTime time =
          (MgTime) g_rand_double_range (random, -MG_TIME_LIMIT, MG_TIME_LIMIT) >> turn % 50;
      guint32 value = g_rand_int_range (random, 0, 1 << 23);
      MgState state = mg_state_make (time, -time, value, turn % 2);
      MgTime parsed;

      g_assert_true (mg_clock_parse (clock, mg_clock_format (clock, time, -1, buffer), &parsed));
      g_assert_cmpint (parsed, ==, time);
      g_assert_cmpint (mg_state_get_start (&state), ==, time);
      g_assert_cmpint (mg_state_get_end (&state), ==, -time);
      g_assert_cmpuint (mg_state_get_value (&state), ==, value);
      g_assert_cmpint (mg_state_continues (&state), ==, turn % 2);
    }
}

static void
test_slice_of_a_time (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint turn = 0; turn < 3000; turn++)
    {
      MgTime span = 1 + ((MgTime) g_rand_double_range (random, 0, MG_TIME_LIMIT) >> turn % 51);
      guint n = g_rand_int_range (random, 1, 200);
      g_autoptr (MgSlicing) slicing = mg_slicing_new (-7, span - 7, n);
      MgTime near_edge = (__int128) span * g_rand_int_range (random, 0, n + 1) / n;

      for (MgTime offset = MAX (near_edge - 1, 0); offset <= MIN (near_edge + 1, span); offset++)
        g_assert_cmpuint (mg_slicing_index_at (slicing, offset - 7), ==,
                          MIN ((__int128) offset * n / span, n - 1));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/clock/decimal-forms", test_decimal_forms);
  g_test_add_func ("/clock/quick-forms-agree", test_quick_forms_agree);
  g_test_add_func ("/clock/format", test_format);
  g_test_add_func ("/clock/round-trip", test_round_trip);
  g_test_add_func ("/clock/slice-of-a-time", test_slice_of_a_time);
  return g_test_run ();
}
