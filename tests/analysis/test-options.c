/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>

#include "analysis/mg-option-table.h"
#include "analysis/mg-options.h"
#include "analysis/mg-producer-file.h"
#include "analysis/mg-saved-analysis.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"

#define EVERYTHING                                                                                 \
  "--strict --rows process --disconnected --type 'a b' --type=-c --producers 'r*' "                \
  "--producers /h/. --start=-1.5 --end 1e3 --operator state-sum --idle 'it'\\''s é' --slices 7 "  \
  "--dimension space-time --gain entropy --group similarity --depth 2 --p 0.10000000000000002 "    \
  "--view map --view-option 'log=true' --time-unit ms --hide x --isolate y --color 'z=#102030' "   \
  "--first-row 3 --row-count 4"

#define TRACE_TEXT "The contents of a trace.\n"

static MgRequest *
parse (const char *line, const char *directory, GError **error)
{
  g_autoptr (MgOptions) options = mg_options_new ();
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *whole = g_strconcat ("margay ", line, NULL);
  g_auto (GStrv) words = NULL;

  g_assert_true (g_shell_parse_argv (whole, NULL, &words, NULL));
  g_option_context_add_group (context, mg_options_create_group (options));
  if (!g_option_context_parse_strv (context, &words, error))
    return NULL;
  return mg_options_dup_request (options, (const char *const *) words + 1, directory, error);
}

static void
test_command_round_trip (void)
{
  g_autoptr (MgRequest) request = parse ("'my run.paje' " EVERYTHING, NULL, NULL);
  g_autoptr (MgRequest) copy = mg_request_copy (request);
  g_autofree char *command = mg_request_dup_command (copy, "render");
  g_autofree char *without_picture = mg_request_dup_command (copy, "aggregate");

  g_assert_cmpstr (command, ==, "margay-cli render 'my run.paje' " EVERYTHING);
  g_assert_true (g_str_has_suffix (without_picture, "--p 0.10000000000000002"));
  g_assert_true (mg_request_equal (request, copy));

  /* So that an option added to the table is added here too. */
  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    g_assert_true (option->is_local || g_str_equal (option->name, "parts") ||
                   strstr (EVERYTHING, option->name) != NULL);

  copy->colors[0][3] = '9';
  g_assert_false (mg_request_equal (request, copy));
}

static void
test_bad_usage (void)
{
  static const char *const cases[][2] = {
    { "--slices 0", "--slices 0: Give a whole number from 1 to" },
    { "--slices 1e3", "--slices 1e3: " },
    { "--p 1.5", "from 0 to 1" },
    { "--p nan", "from 0 to 1" },
    { "--p 0.5 --parts 3", "only one" },
    { "--gain bits", "count, entropy" },
    { "--operator sum", "state-sum" },
    { "--start 3s", "--start 3s: " },
    { "--color work=red", "#3584e4" },
    { "--time-unit h", "s, ms, us, ns" },
    { "--threads=-2", "--threads -2: " },
  };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (parse (cases[i][0], NULL, &error));
      mg_assert_error_has (error, MG_ERROR_USAGE, cases[i][1]);
    }
}

static char *
make_folder (const char *name)
{
  char *path = mg_test_dup_scratch_path (name);

  g_assert_no_errno (g_mkdir_with_parents (path, 0700));
  return path;
}

static void
test_saved_analysis_moves_with_its_trace (void)
{
  g_autofree char *before = make_folder ("before");
  g_autofree char *notes = make_folder ("before/notes");
  g_autofree char *after = mg_test_dup_scratch_path ("after");
  g_autofree char *trace = mg_test_write_file ("before/run.paje", TRACE_TEXT, -1);
  g_autofree char *saved = g_build_filename (notes, "run.margay", NULL);
  g_autoptr (MgRequest) request = parse ("run.paje " EVERYTHING " --group hosts", before, NULL);
  g_autoptr (MgRequest) expected = parse ("run.paje " EVERYTHING " --group hosts", after, NULL);
  g_autoptr (MgRequest) loaded = NULL;
  g_autoptr (MgRequest) overridden = NULL;

  g_assert_true (mg_saved_analysis_save (request, saved, NULL));
  g_assert_false (mg_saved_analysis_save (request, trace, NULL));
  g_assert_no_errno (g_rename (before, after));

  loaded = parse ("notes/run.margay", after, NULL);
  g_assert_true (mg_request_equal (loaded, expected));

  overridden = parse ("--session notes/run.margay --parts 4 --type d", after, NULL);
  g_assert_cmpfloat (overridden->p, ==, MG_NO_P);
  g_assert_cmpuint (overridden->n_parts, ==, 4);
  g_assert_cmpstrv (overridden->filter.types, MG_TEST_LIST ("d"));
  g_assert_cmpuint (overridden->n_slices, ==, 7);
}

static void
test_trace_changed_or_moved (void)
{
  g_autofree char *trace = mg_test_write_file ("run.paje", TRACE_TEXT, -1);
  g_autofree char *saved = mg_test_dup_scratch_path ("run.margay");
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgRequest) located = NULL;
  g_autoptr (GError) error = NULL;

  request->paths = g_strdupv (MG_TEST_NAMES (trace));
  g_assert_true (mg_saved_analysis_save (request, saved, NULL));

  g_free (mg_test_write_file ("run.paje", "The contents of a TRACE.\n", -1));
  g_assert_null (mg_saved_analysis_load (saved, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_CHANGED, "has changed");

  g_assert_no_errno (g_unlink (trace));
  g_assert_null (mg_saved_analysis_load (saved, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_CHANGED, "has been moved");

  located = mg_saved_analysis_load (saved, MG_TEST_LIST ("elsewhere.paje"), NULL);
  g_assert_cmpstr (located->paths[0], ==, "elsewhere.paje");
}

static void
test_frozen_analysis (void)
{
  const char *fixtures = g_test_get_filename (G_TEST_DIST, "analysis", "fixtures", NULL);
  g_autoptr (MgRequest) loaded = parse ("version-1.margay", fixtures, NULL);
  g_autoptr (MgRequest) expected = parse ("version-1.paje " EVERYTHING, NULL, NULL);

  g_assert_true (g_str_has_suffix (loaded->paths[0], "/fixtures/version-1.paje"));
  g_free (loaded->paths[0]);
  loaded->paths[0] = g_strdup ("version-1.paje");
  g_assert_true (mg_request_equal (loaded, expected));
}

#define HEAD "{\"format\": \"margay-analysis\", \"version\": "

static void
test_bad_analyses (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '[');
  const char *const cases[][2] = {
    { HEAD "2}", "a newer Margay" },
    { HEAD "\"one\"}", "which version" },
    { HEAD "1,\n\"options\": {\n\"p\": ", ":3: " },
    { HEAD "1, \"options\": []}", "“options”" },
    { HEAD "1, \"options\": {\"slice\": 3}}", "“slice”" },
    { HEAD "1, \"options\": {\"type\": [{}]}}", "“type”" },
    { HEAD "1, \"options\": {\"slices\": -3}}", "whole number" },
    { HEAD "1, \"options\": {}, \"trace\": [3]}", "“path”" },
    { "{\"format\": \"margay-producers\", \"version\": 1}", "another kind" },
    { "", "not the JSON" },
    { brackets, "not the JSON" },
  };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = mg_test_write_file ("bad.margay", cases[i][0], -1);

      g_assert_null (mg_saved_analysis_load (path, NULL, &error));
      mg_assert_error_has (error, MG_ERROR_INVALID, cases[i][1]);
    }
}

static void
check_set (const char *path, const char *const *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MgProducerSet) set = mg_producer_set_load (path, &error);

  g_assert_no_error (error);
  g_assert_cmpstrv (mg_producer_set_get_patterns (set), expected);
}

static void
test_producer_files (void)
{
  g_autoptr (MgProducerSet) set = mg_producer_set_new (MG_TEST_LIST ("/a/b", "\"c\"*"));
  g_autofree char *saved = mg_test_dup_scratch_path ("set.json");
  g_autofree char *list =
      mg_test_write_file ("list", "\xEF\xBB\xBF# slow\r\n a b\t\r\n\r\nc\rd", -1);
  g_autofree char *findings =
      mg_test_write_file ("findings.json",
                          "{\"findings\": [{\"kind\": \"phase\", \"producers\": [\"x\"]}, "
                          "{\"kind\": \"anomaly\", \"producers\": [\"h/r1\"]}, "
                          "{\"kind\": \"imbalance\", \"producers\": [\"y\"]}]}",
                          -1);

  g_assert_true (mg_producer_set_save (set, saved, NULL));
  check_set (saved, mg_producer_set_get_patterns (set));
  check_set (list, MG_TEST_LIST ("a b", "c", "d"));
  check_set (findings, MG_TEST_LIST ("/h/r1/."));
  check_set (g_test_get_filename (G_TEST_DIST, "analysis", "fixtures", "version-1.json", NULL),
             MG_TEST_LIST ("/h0", "/h1/r3", "/h1/."));
}

static void
test_bad_producer_files (void)
{
  g_autofree char *newer =
      mg_test_write_file ("newer.json", "{\"format\": \"margay-producers\", \"version\": 2}", -1);
  g_autofree char *empty = mg_test_write_file ("empty.json", "{\"findings\": []}", -1);
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_producer_set_load (newer, &error));
  mg_assert_error_has (error, MG_ERROR_INVALID, "a newer Margay");
  g_assert_null (mg_producer_set_load (empty, &error));
  mg_assert_error_has (error, MG_ERROR_EMPTY, "names no producer");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/options/command-round-trip", test_command_round_trip);
  g_test_add_func ("/options/bad-usage", test_bad_usage);
  g_test_add_func ("/options/saved-analysis-moves-with-its-trace",
                   test_saved_analysis_moves_with_its_trace);
  g_test_add_func ("/options/trace-changed-or-moved", test_trace_changed_or_moved);
  g_test_add_func ("/options/frozen-analysis", test_frozen_analysis);
  g_test_add_func ("/options/bad-analyses", test_bad_analyses);
  g_test_add_func ("/options/producer-files", test_producer_files);
  g_test_add_func ("/options/bad-producer-files", test_bad_producer_files);
  return g_test_run ();
}
