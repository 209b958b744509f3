/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each paje/NAME.paje is checked against paje/NAME.expected, as it is and as editors save it. */

#include "import/paje/mg-paje-words.h"
#include "mg-generator.h"
#include "support/mg-test-trace.h"
#include "support/mg-test.h"
#include "util/mg-error.h"
#include "util/mg-parallel.h"

static char *
read_fixture (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "import", "paje", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static GString *
add_header (const char *body, guint *n_header_lines)
{
  g_autofree char *header = body[0] == '%' ? g_strdup ("") : read_fixture ("header");

  *n_header_lines = 0;
  for (const char *p = header; *p != '\0'; p++)
    *n_header_lines += *p == '\n';
  return g_string_append (g_string_new (header), body);
}

/* Lines are counted from the fixture's first. */
static char *
describe_text (const GString *text, const char *name, guint n_header_lines)
{
  g_autofree char *path = mg_test_write_file (name, text->str, text->len);
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);
  g_autofree char *records = mg_test_trace_describe (trace);
  g_autofree char *repairs = NULL;

  for (guint i = 0; i < MG_N_REPAIR_KINDS; i++)
    trace->repairs[i].line -= MIN (trace->repairs[i].line, n_header_lines);
  repairs = mg_test_trace_describe_repairs (trace);
  return g_strconcat (records, repairs, NULL);
}

static void
test_fixture (gconstpointer data)
{
  static const char *const edits[][2] = {
    { "\n", "\n" },
    { "\n", "\r\n" },
    { " c ", "\t c                                      \t" },
    { "\n", " \t\n" },
  };
  const char *name = data;
  g_autofree char *expected_name =
      g_strdup_printf ("%.*sexpected", (int) (strlen (name) - strlen ("paje")), name);
  g_autofree char *expected = read_fixture (expected_name);
  g_autofree char *body = read_fixture (name);

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      guint n_header_lines;
      g_autoptr (GString) text = add_header (body, &n_header_lines);
      g_autofree char *described = NULL;

      g_string_replace (text, edits[i][0], edits[i][1], 0);
      g_string_prepend (text, i % 2 == 1 ? "\xEF\xBB\xBF" : "");
      described = describe_text (text, name, n_header_lines);
      g_assert_cmpstr (described, ==, expected);
    }
}

static GError *
load_badly (const GString *text, gboolean strict)
{
  g_autofree char *path = mg_test_write_file ("bad.paje", text->str, text->len);
  const char *paths[] = { path, NULL };
  GError *error = NULL;
  g_autoptr (MgTrace) trace =
      mg_import_load (paths, &(MgImportOptions){ .strict = strict }, NULL, &error);

  g_assert_true ((trace == NULL) != (error == NULL));
  return error;
}

static void
test_messages (void)
{
  static const struct
  {
    const char *body;
    guint line;
    const char *cause;
  } cases[] = {
    { "\n77 1 c\n", 2, "“77”, which the header does not define" },
    { "\033[2J\n", 1, "“[2J”" },
    { "<<<<<<< HEAD\n", 1, "merge conflict" },
    { "20 1 c ST a #ok\n20 2 c ST a bad\n", 2, "from “bad” on" },
    { "20 1.5 c ST a\n20 1.x c ST a\n", 2, "“1.x”" },
    { "20 1 c ST two words\n", 1, "from “words” on" },
    { "20 1 c ST\n20 2 c ST a\n", 1, "fewer fields" },
    { "20 1 c ST \"open\n", 1, "quote" },
    { "20 inf c ST a\n", 1, "“inf” stands where the header puts the time" },
    { "20 1,000.5 c ST a\n", 1, "“1,000.5”" },
    { "40 1 c VAR high\n", 1, "“high”" },
    { "20 0 c ST a\n20 9e17 c ST a\n", 2, "limit" },
    { "20 1\xC2\xA0"
      "c ST a\n",
      1, "no-break spaces" },
    { "20 1 c ST a\r20 2 c ST b\r", 1, "carriage return" },
    { "# remark\r20 2 c ST b\r", 1, "carriage return" },
    { "10 0 a C 0 twin\n10 0 b C 0 twin\n20 1 twin ST x\n", 3,
      "Several containers are named “twin”" },
    { "%EventDef PajeSetState 1\n% Time date\n%EndEventDef\n", 3, "lacks the field Type" },
    { "%EventDef PajeSetState\n%EndEventDef\n", 2, "where its number should be" },
    { "%EventDef A 1\n%EventDef B 2\n", 2, "%EndEventDef" },
    { "10 0 c C 0 c\n22 1 c ST\n", 2, "Strict reading" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint n_header_lines;
      g_autoptr (GString) text = add_header (cases[i].body, &n_header_lines);
      g_autoptr (GError) error = load_badly (text, TRUE);
      g_autofree char *place = g_strdup_printf ("bad.paje:%u: ", n_header_lines + cases[i].line);

      g_assert_error (error, MG_ERROR, MG_ERROR_INVALID);
      if (strstr (error->message, place) == NULL || strstr (error->message, cases[i].cause) == NULL)
        g_test_fail_printf ("“%s” lacks “%s” or “%s”", error->message, place, cases[i].cause);
    }
}

static void
test_unit (void)
{
  g_autofree char *sample =
      g_test_build_filename (G_TEST_DIST, "..", "data", "samples", "first-steps.paje", NULL);
  g_autofree char *other =
      g_test_build_filename (G_TEST_DIST, "import", "paje", "old-field-names.paje", NULL);
  g_autoptr (MgTrace) simulated = mg_test_trace_load (sample);
  g_autoptr (MgTrace) unknown = mg_test_trace_load (other);

  g_assert_true (simulated->clock.in_seconds);
  g_assert_false (unknown->clock.in_seconds);
}

/* Words of any length, quoted or not, at any distance from each other and from a block's edge. */
static void
test_words (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint turn = 0; turn < 20000; turn++)
    {
      g_autoptr (GString) line = g_string_new (NULL);
      guint n = g_rand_int_range (random, 0, 6);
      gsize starts[6], lengths[6];
      MgPajeWords words;

      for (guint i = 0; i < n; i++)
        {
          gboolean quoted = g_rand_int_range (random, 0, 4) == 0;

          for (int gap = g_rand_int_range (random, i > 0, turn % 2 ? 3 : 70); gap > 0; gap--)
            g_string_append_c (line, " \t"[gap % 2]);
          g_string_append (line, quoted ? "\"" : "");
          starts[i] = line->len;
          lengths[i] = g_rand_int_range (random, !quoted, turn % 3 ? 10 : 70);
          for (gsize k = 0; k < lengths[i]; k++)
            g_string_append_c (line, k > 0 && g_rand_int_range (random, 0, 20) == 0 ? "\" "[quoted]
                                                                                    : '\xE9');
          g_string_append (line, quoted ? "\"" : "");
        }
      g_string_append (line, turn % 5 ? "\n" : " \r\n");
      g_string_append_printf (line, "next \"line\"\n%*s", MG_BYTES_WIDTH, "");

      mg_paje_words_split (&words, line->str);
      g_assert_cmpuint (words.n, ==, n);
      for (guint i = 0; i < n; i++)
        {
          g_assert_cmpuint (words.at[i].offset, ==, starts[i]);
          g_assert_cmpuint (words.at[i].length, ==, lengths[i]);
        }
    }
}

static void
append_random_word (GString *text, GRand *random, const char *letters)
{
  gboolean quoted = g_rand_int_range (random, 0, 3) == 0;

  g_string_append (text, g_rand_int_range (random, 0, 4) == 0 ? " \t" : " ");
  g_string_append (text, quoted ? "\"" : "");
  for (int n = g_rand_int_range (random, 1, 11); n > 0; n--)
    g_string_append_c (text, letters[g_rand_int_range (random, !quoted, strlen (letters))]);
  g_string_append (text, quoted ? "\"" : "");
}

/* Lines are read by the layouts of others, of which there are more here than are kept. The same
 * lines, with a comment at the end, are each split. */
static void
test_layouts (void)
{
  static const char *const openings[] = { "20 %s c ST", "21 %s c ST", "30 %s c EV",
                                          "\t30 %s d EV" };
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  guint n_lines;
  g_autoptr (GString) text = add_header ("10 0 c C 0 c\n10 0 d C 0 d\n", &n_lines);
  g_autofree char *by_layouts = NULL;
  g_autofree char *by_words = NULL;

  for (guint i = 0; i < 20000; i++)
    {
      char time[G_ASCII_DTOSTR_BUF_SIZE];

      /* Times of one length have their points in different places. */
      g_snprintf (time, sizeof time, i % 3 ? "%u.50" : "0%u.5", i);
      if (i % 7 == 0)
        g_string_append_printf (text, "40 %s c VAR -%u.%u", time, i % 1000, i % 11);
      else
        g_string_append_printf (text, openings[g_rand_int_range (random, 0, 4)], time);
      g_string_append_printf (text, "%*s", i % 4 == 0 ? 30 + 50 * (i % 3) : 0, "");
      if (i % 7 != 0)
        append_random_word (text, random, " ab");
      g_string_append (text, i % 50 == 0 ? " # remark\n" : i % 5 == 0 ? "\r\n" : "\n");
    }

  by_layouts = describe_text (text, "plain.paje", n_lines);
  g_string_replace (text, "\n", " # remark\n", 0);
  by_words = describe_text (text, "remarks.paje", n_lines);
  g_assert_cmpuint (strlen (by_words), >, 20000);
  g_assert_true (g_str_equal (by_layouts, by_words));
}

static void
test_cut_anywhere (void)
{
  g_autofree char *body = read_fixture ("every-record.paje");
  guint n_header_lines;
  g_autoptr (GString) text = add_header (body, &n_header_lines);

  while (strstr (text->str, "%EventDef") != NULL)
    {
      g_autoptr (GError) error = load_badly (text, FALSE);

      g_assert_no_error (error);
      g_string_truncate (text, text->len - 1);
    }
}

static void
test_any_thread_count (void)
{
  g_autofree char *path = mg_test_dup_scratch_path ("generated.paje");
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_ranks = 20;
  params.n_states = 20000;
  params.depth = 2;
  params.links = params.variables = params.events = TRUE;

  for (params.dialect = 0; params.dialect <= MG_DIALECT_STARPU; params.dialect++)
    {
      g_auto (MgGeneratorTruth) truth = { 0 };
      g_autofree char *first = NULL;

      g_assert_true (mg_generator_write_path (&params, path, &truth, NULL));
      for (guint n_threads = 1; n_threads < 10; n_threads *= 3)
        {
          g_autoptr (MgTrace) trace =
              (mg_parallel_set_n_threads (n_threads), mg_test_trace_load (path));
          g_autofree char *described = mg_test_trace_describe (trace);

          g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, truth.n_states);
          g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, truth.n_links);
          if (first == NULL)
            first = g_steal_pointer (&described);
          else
            g_assert_true (g_str_equal (described, first));
        }
    }
  mg_parallel_set_n_threads (0);
}

/* Other threads have scanned far ahead by the time that the definitions are applied. */
static void
test_definitions_far_in (void)
{
  guint n_lines;
  g_autoptr (GString) text = add_header ("10 0 c C 0 c\n", &n_lines);
  g_autoptr (MgTrace) trace = NULL;
  g_autofree char *path = NULL;

  for (guint i = 0; i < 90000; i++)
    {
      if (i % 30000 == 0 && i > 0)
        g_string_append_printf (text,
                                "%%EventDef PajeSetState %d\n%% Value string\n%% Container "
                                "string\n%% Type string\n%% Time date\n%%EndEventDef\n",
                                i == 30000 ? 99 : 20);
      g_string_append_printf (text,
                              i < 30000   ? "20 %u c ST 7\n"
                              : i < 60000 ? "99 7 c ST %u\n"
                                          : "20 7 c ST %u\n",
                              i);
    }
  g_string_append (text, "22 1 c EV\n");

  path = mg_test_write_file ("far.paje", text->str, text->len);
  mg_parallel_set_n_threads (4);
  trace = mg_test_trace_load (path);
  mg_parallel_set_n_threads (0);
  g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, 90000);
  g_assert_cmpuint (trace->lanes[0].n_values, ==, 1);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_UNSORTED].count, ==, 0);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_END_WITHOUT_BEGIN].line, ==,
                    n_lines + 1 + 90000 + 12 + 1);
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) folder = NULL;
  g_autofree char *fixtures = NULL;

  g_test_init (&argc, &argv, NULL);
  fixtures = g_test_build_filename (G_TEST_DIST, "import", "paje", NULL);
  folder = g_dir_open (fixtures, 0, NULL);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_suffix (name, ".paje"))
      {
        g_autofree char *path = g_strconcat ("/paje/fixtures/", name, NULL);

        g_test_add_data_func_full (path, g_strdup (name), test_fixture, g_free);
      }
  g_test_add_func ("/paje/messages", test_messages);
  g_test_add_func ("/paje/unit", test_unit);
  g_test_add_func ("/paje/words", test_words);
  g_test_add_func ("/paje/layouts", test_layouts);
  g_test_add_func ("/paje/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/paje/any-thread-count", test_any_thread_count);
  g_test_add_func ("/paje/definitions-far-in", test_definitions_far_in);
  return g_test_run ();
}
