/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each sample shows the habits of real tracers, and NAME.expected is all that it reads as. */

#include "import/formats/mg-expect.h"

static const char *const samples[] = {
  "slices.json", "async.json", "hybrid.prv", "whole.pjdump", "states.csv",
};

#define PRV_HEADER "#Paraver (01/02/24 at 10:30):900_ns:1(1):1:1(1:1),0\n"
#define ROW "State, a, S, 0, 1, 1, 0, MPI_Send\n"
#define SLICE "{\"ph\":\"X\",\"name\":\"a\",\"ts\":1,\"dur\":1}"

static const struct
{
  const char *text;
  const char *pattern;
} refusals[] = {
  { "[" SLICE ",\n{\"ph\":\"X\",\n\"ts\": NaN}]", "*:3: JSON has no NaN*" },
  { "[" SLICE "\n" SLICE "]", "*:2: This is not valid JSON*" },
  { "[" SLICE ",\n\xC2\xA0" SLICE "]", "*:2: *no-break spaces*" },
  { "{\"name\": \"settings\"}", "*no “traceEvents”*" },
  { "[{\"name\": \"a row\"}]", "*no “traceEvents”*" },
  { PRV_HEADER "1:1:1:1:1:0:5\n\n", "*:2: *wrong number of fields*" },
  { PRV_HEADER "2:1:1:1:1:0:5:1:6\n\n", "*:2: *wrong number of fields*" },
  { PRV_HEADER "\n1:1:1:1:1:0:5.5:1\n", "*:3: *whole numbers*" },
  { PRV_HEADER "2:1:1:1:1:0:5:18446744073709551616\n", "*:2: *whole numbers*" },
  { PRV_HEADER PRV_HEADER, "*:2: A second trace*" },
  { "#Paraver (01/02/24 at 10:30):900_ns:1(1):1:2(1:1)\n", "*:1: The #Paraver line*" },
  { "#Paraver\xC2\xA0(01/02/24 at 10:30):9:1(1):1:\xC2\xA0"
    "1(1:1)\n",
    "*:1: *no-break spaces*" },
  { "#Paraver (01/02/24 at 10:30):9:1(1):1:1(1:1)\r1:1:1:1:1:0:5:1\r", "*:1: *carriage return*" },
  { ROW "State, a, S, 0, 1\n", "*:2: *fewer columns*" },
  { ROW "State, a, S, 0, inf, 1, 0, b\n", "*:2: Column 5 holds “inf”*" },
  { ROW "State, a, S, 0, 1, 1, 0, \"b\n", "*:2: A quote*" },
  { ROW "State,\xC2\xA0"
        "a,\xC2\xA0S,\xC2\xA0"
        "0,\xC2\xA0"
        "1,1,0,b\n",
    "*:2: *no-break spaces*" },
  { "rank-0, 0.1, 0.2, 0.1, MPI_Send\n", "*not a trace*" },
  { "Parent, Name, Type, Nature\n0, 0, 0, Container\n", "*list of containers*" },
  { "DEFAULT_OPTIONS\n\nLEVEL THREAD\n", "*open the .prv*" },
};

/* Each has one whole state, and then breaks off on this line, or on none. */
static const struct
{
  const char *text;
  guint line;
} cuts[] = {
  { "[" SLICE, 0 },
  { "[" SLICE ",\n\n", 0 },
  { "[" SLICE ",]", 0 },
  { "[" SLICE ",\n{\"ph\":\"X\",\"name\":\"a\",\"ts\":3,\"dur\":1", 2 },
  { "{\"traceEvents\":[" SLICE ",", 1 },
  { PRV_HEADER "1:1:1:1:1:0:900:1", 0 },
  { PRV_HEADER "1:1:1:1:1:0:5:1\n1:1:1:1:1:5:", 3 },
  { PRV_HEADER "1:1:1:1:1:0:5:1\n1:1:1:1:1:5:9:1", 3 },
  { "State, a, S, 0, 1, 1, 0, b", 0 },
  { ROW "State, a, S, 1, 2", 2 },
  { ROW "State, a, S, 1, 2, 1, 0, MPI_Se", 2 },
};

static GString *
read_sample (const char *name, const char *suffix)
{
  g_autofree char *file = g_strconcat (name, suffix, NULL);

  return mg_expect_contents (g_test_get_filename (G_TEST_DIST, MG_SAMPLES, file, NULL));
}

static void
test_sample (gconstpointer name)
{
  g_autoptr (MgTrace) trace =
      mg_test_trace_load (g_test_get_filename (G_TEST_DIST, MG_SAMPLES, name, NULL));
  g_autoptr (GString) expected = read_sample (name, ".expected");

  mg_expect_description (trace, expected->str);
}

static char *
copy_as_on_windows (const char *name)
{
  g_autoptr (GString) text = read_sample (name, "");

  g_string_replace (text, "\n", " \r\n", 0);
  g_string_prepend (text, "\xEF\xBB\xBF");
  return mg_test_write_file (name, text->str, text->len);
}

static void
test_windows (void)
{
  g_free (copy_as_on_windows ("hybrid.pcf"));
  g_free (copy_as_on_windows ("hybrid.row"));
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = copy_as_on_windows (samples[i]);
      g_autoptr (MgTrace) trace = mg_test_trace_load (path);
      g_autoptr (GString) expected = read_sample (samples[i], ".expected");

      mg_expect_description (trace, expected->str);
    }
}

static void
test_refusals (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autofree char *path = mg_test_write_file ("refused", refusals[i].text, -1);

      mg_expect_refusal (path, MG_ERROR_INVALID, refusals[i].pattern);
    }
}

static void
test_cuts (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cuts); i++)
    {
      g_autofree char *path = mg_test_write_file ("cut", cuts[i].text, -1);
      g_autoptr (MgTrace) trace = mg_test_trace_load (path);

      g_test_message ("case %zu", i);
      g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, 1);
      g_assert_cmpuint (trace->repairs[MG_REPAIR_TRUNCATED].line, ==, cuts[i].line);
    }
}

static void
test_paraver_alone (void)
{
  g_autoptr (GString) text = read_sample ("hybrid.prv", "");
  g_autofree char *path = mg_test_write_file ("alone.prv", text->str, text->len);
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);

  g_assert_cmpuint (trace->repairs[MG_REPAIR_MISSING_FILE].count, ==, 2);
  g_assert_cmpstr (trace->repairs[MG_REPAIR_MISSING_FILE].detail, ==, "alone.pcf");
  g_assert_cmpuint (mg_expect_sum (trace, MG_KIND_STATE, "Running").count, ==, 2);
  g_assert_cmpuint (mg_expect_sum (trace, MG_KIND_STATE, "MPI 50000001: 2").count, ==, 1);
}

/* The scanner reads eight digits at a time. */
static void
test_paraver_numbers (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (GString) text = g_string_new (PRV_HEADER);
  g_autofree char *path = NULL;
  g_autoptr (MgTrace) trace = NULL;
  guint64 numbers[2000];

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      numbers[i] = ((guint64) g_rand_int (random) << 32 | g_rand_int (random)) >> i % 64;
      g_string_append_printf (text, "2:1:1:1:1:%u:7:%" G_GUINT64_FORMAT "\n", i, numbers[i]);
    }
  path = mg_test_write_file ("numbers.prv", text->str, text->len);
  trace = mg_test_trace_load (path);
  g_assert_cmpuint (trace->lanes[0].n_records, ==, G_N_ELEMENTS (numbers));
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_assert_cmpfloat (trace->lanes[0].samples[i].amount, ==, (double) numbers[i]);
}

static void
test_long_argument (void)
{
  g_autofree char *letters = g_strnfill (3 << 20, 'x');
  g_autofree char *text = g_strdup_printf (
      "[{\"args\":{\"long\":\"%s\",\"next\":1},\"ph\":\"X\",\"ts\":1,\"dur\":1}]", letters);
  g_autofree char *path = mg_test_write_file ("long.json", text, -1);
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);
  MgFields fields = trace->lanes[0].tracks[0].fields[0];

  g_assert_true (g_str_has_suffix (mg_trace_find_field (trace, fields, "long"), "x…"));
  g_assert_cmpstr (mg_trace_find_field (trace, fields, "next"), ==, "1");
  g_assert_cmpuint (trace->field_text_size, <, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = g_strconcat ("/text/sample/", samples[i], NULL);

      g_test_add_data_func (path, samples[i], test_sample);
    }
  g_test_add_func ("/text/windows", test_windows);
  g_test_add_func ("/text/refusals", test_refusals);
  g_test_add_func ("/text/cuts", test_cuts);
  g_test_add_func ("/text/paraver-alone", test_paraver_alone);
  g_test_add_func ("/text/paraver-numbers", test_paraver_numbers);
  g_test_add_func ("/text/long-argument", test_long_argument);
  return g_test_run ();
}
