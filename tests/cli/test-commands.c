/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/mg-test-cli.h"
#include "mg-generator.h"

#define RUN                                                                                        \
  "variable load; container 0 h 0; container 0 a h; container 0 b h; set 0 State a work; "         \
  "set 0 State b work; amount 0 load h 1.5; send 1 Link a m k; receive 2 Link b m k; "             \
  "push 4 State a \"wait, long\"; pop 6 State a; event 10 Event b end"

/* Every command that prints a result, on the generated trace. */
static const char *const reports[] = {
  "info run.paje",
  "dump run.paje",
  "stats run.paje --start 0,01",
  "stats run.paje --by-producer",
  "model run.paje --operator variable --slices 7",
  "aggregate run.paje --p 0.05",
  "aggregate run.paje --dimension space-time --group similarity --slices 20",
  "levels run.paje --gain entropy",
};

static void
generate (const char *name, double fault_factor)
{
  g_autofree char *path = mg_test_dup_scratch_path (name);
  MgGeneratorParams params = mg_generator_params_default ();

  params.fan_outs = "4x8";
  params.n_states = 24000;
  params.links = params.variables = params.events = TRUE;
  params.fault_n_ranks = fault_factor > 1 ? 3 : 0;
  params.fault_first_rank = 9;
  params.fault_from = 0.4;
  params.fault_to = 0.6;
  params.fault_factor = fault_factor;
  g_assert_true (mg_generator_write_path (&params, path, NULL, NULL));
}

static void
check_keys (JsonObject *object, const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, " ", -1);

  for (gsize i = 0; names[i] != NULL; i++)
    if (!json_object_has_member (object, names[i]))
      g_error ("No key “%s”", names[i]);
}

#define assert_member(object, member, expected)                                                    \
  mg_assert_close (json_object_get_double_member (object, member), expected)

static void
test_info (void)
{
  g_autofree char *path = mg_test_paje_write ("mended.paje", RUN "; pop 10 State h");
  g_autoptr (JsonObject) info = mg_cli_dup_json ("margay-cli info - --format json < %s", path);
  g_autoptr (MgCliResult) noted = mg_cli_run ("margay-cli stats mended.paje");
  g_autoptr (MgCliResult) strict = mg_cli_run ("margay-cli info mended.paje --strict");

  g_assert_cmpstr (json_object_get_string_member (info, "format"), ==, "paje");
  assert_member (info, "end", 10);
  assert_member (info, "containers", 3);
  assert_member (info, "states", 3);
  assert_member (info, "events", 1);
  assert_member (info, "variables", 1);
  assert_member (info, "links", 1);
  check_keys (mg_cli_get_row (info, "warnings", 0), "kind count line message");

  g_assert_true (g_regex_match_simple ("^mended.paje:[0-9]+: ", noted->messages, 0, 0));
  g_assert_cmpint (noted->status, ==, 0);
  g_assert_cmpint (strict->status, ==, 1);
}

static void
test_tables (void)
{
  g_autofree char *path = mg_test_paje_write ("small.paje", RUN);
  g_autofree char *stats = mg_cli_dup_output ("margay-cli stats %s --format csv", path);
  g_autofree char *model = mg_cli_dup_output (
      "margay-cli model %s --slices 2 --producers a -o cells.csv && cat cells.csv", path);

  g_assert_cmpstr (stats, ==,
                   "kind,type,value,count,inclusive,exclusive,share,mean,min,max,integral\n"
                   "state,State,work,2,20,18,0.9,10,10,10,\n"
                   "state,State,\"wait, long\",1,2,2,0.1,2,2,2,\n"
                   "event,Event,end,1,,,,,,,\n"
                   "link,Link,m,1,,,,,,,\n"
                   "variable,load,,,,,,1.5,1.5,1.5,15\n");
  g_assert_cmpstr (model, ==,
                   "producer,type,value,slice,amount\n"
                   "h/a,State,\"wait, long\",0,1\n"
                   "h/a,State,\"wait, long\",1,1\n"
                   "h/a,State,work,0,4\n"
                   "h/a,State,work,1,4\n");
}

static void
test_json_keys (void)
{
  g_autofree char *path = mg_test_paje_write ("small.paje", RUN);
  g_autoptr (JsonObject) stats = mg_cli_dup_json ("margay-cli stats %s --format json", path);
  g_autoptr (JsonObject) parts = mg_cli_dup_json ("margay-cli aggregate %s --format json", path);
  g_autoptr (JsonObject) levels = mg_cli_dup_json ("margay-cli levels %s --format json", path);
  JsonObject *middle = mg_cli_get_row (parts, "parts", 1);

  check_keys (mg_cli_get_row (stats, "states", 0), "type value count inclusive exclusive min max");
  check_keys (mg_cli_get_row (stats, "events", 0), "type value count");
  check_keys (mg_cli_get_row (stats, "links", 0), "type value count");
  check_keys (mg_cli_get_row (stats, "variables", 0), "type min max mean integral");

  check_keys (parts,
              "operator dimension gain_measure start end slices p gain loss total_gain total_loss");
  g_assert_cmpstr (json_object_get_string_member (middle, "node"), ==, "");
  assert_member (middle, "producers", 2);
  assert_member (middle, "first", 40);
  assert_member (middle, "last", 59);
  assert_member (middle, "start", 4);
  assert_member (middle, "end", 6);
  assert_member (middle, "gain", 19);
  assert_member (mg_cli_get_row (middle, "values", 0), "amount", 2);

  g_assert_true (json_object_get_boolean_member (levels, "complete"));
  assert_member (mg_cli_get_row (levels, "levels", json_object_get_int_member (levels, "default")),
                 "parts", 3);
  assert_member (mg_cli_get_row (levels, "levels", 0), "p_min", 0);
  check_keys (mg_cli_get_row (levels, "levels", 0), "p_max gain loss");
}

static void
test_failures (void)
{
  static const struct
  {
    const char *arguments;
    int status;
    const char *message;
  } cases[] = {
    { "", 2, "Commands:" },
    { "agregate small.paje", 2, "names: aggregate" },
    { "small.paje", 2, "Start with a command" },
    { "info", 2, "Give the trace" },
    { "info small.paje --colour", 2, "--colour" },
    { "info small.paje --format xml", 2, "text, json or csv" },
    { "info missing.paje", 1, "missing.paje: " },
    { "stats small.paje --type Stat", 1, "small.paje: The trace has no type named" },
    { "model small.paje --start 5 --end 2", 2, "before the end" },
    { "model small.paje -o small.paje", 2, "the trace itself" },
    { "model small.paje --operator state-sum", 0, "--idle 'wait, long'" },
    { "aggregate small.paje --group nowhere", 1, "nowhere" },
    { "aggregate small.paje --producers \"$(printf 'x\\033[2J')\"", 1, "x␛[2J" },
    { "aggregate small.paje > /dev/full", 1, "cannot write" },
    { "dump small.paje > /dev/full", 1, "cannot write" },
    { "render small.paje", 2, "-o" },
    { "render small.paje -o a.gif", 2, ".png" },
    { "render small.paje -o a.png --size 800", 2, "--size" },
    { "render small.paje -o a.png --view mop", 2, "map" },
    { "render small.paje -o a.svg --hide wrok", 0, "names: work" },
    { "compare small.paje", 2, "two traces" },
    { "compare small.paje small.paje --fail-above lots", 2, "percentage" },
  };

  g_free (mg_test_paje_write ("small.paje", RUN));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (MgCliResult) result = mg_cli_run ("margay-cli %s", cases[i].arguments);

      if (strstr (result->messages, cases[i].message) == NULL)
        g_assert_cmpstr (result->messages, ==, cases[i].message);
      g_assert_cmpint (result->status, ==, cases[i].status);
      g_assert_true (result->status == 0 || result->output[0] == '\0');
    }
}

static void
check_same_output (const char *environment, const char *options)
{
  generate ("run.paje", 2);
  for (gsize i = 0; i < G_N_ELEMENTS (reports); i++)
    {
      const char *format = i % 2 == 0 ? "json" : "csv";
      g_autofree char *expected =
          mg_cli_dup_output ("margay-cli %s --format %s --threads 1", reports[i], format);
      g_autofree char *output = mg_cli_dup_output ("%s margay-cli %s --format %s %s", environment,
                                                   reports[i], format, options);

      g_assert_cmpstr (output, ==, expected);
    }
}

static void
test_any_thread_count (void)
{
  check_same_output ("", "--threads 7");
}

static void
test_french_locale (void)
{
  const char *french = "LOCPATH=\"$MARGAY_TEST_LOCALES\" LC_ALL=fr_FR.UTF-8 LANGUAGE=C";
  g_autoptr (MgCliResult) probe = mg_cli_run ("%s locale decimal_point", french);

  if (g_str_equal (probe->output, ",\n"))
    check_same_output (french, "");
  else
    g_test_skip ("There is no French locale");
}

static void
test_findings_feed_a_selection (void)
{
  g_autoptr (JsonObject) found = NULL;
  g_autoptr (JsonObject) parts = NULL;
  JsonObject *first;

  generate ("slow.paje", 2);
  found = mg_cli_dup_json ("margay-cli findings slow.paje -o found.json && cat found.json");
  first = mg_cli_get_row (found, "findings", 0);
  check_keys (first, "start end type value share baseline_share excess text");
  g_assert_cmpstr (json_object_get_string_member (first, "kind"), ==, "anomaly");
  g_assert_cmpstr (
      json_array_get_string_element (json_object_get_array_member (first, "producers"), 0), ==,
      "host-1/rank-9");

  parts =
      mg_cli_dup_json ("margay-cli aggregate slow.paje --producers-from found.json --format json");
  assert_member (parts, "producers", 3);
}

static void
test_compare (void)
{
  g_autoptr (JsonObject) same = NULL;
  g_autoptr (JsonObject) different = NULL;
  g_autoptr (MgCliResult) failed = NULL;

  generate ("fast.paje", 1);
  generate ("slow.paje", 2);
  same = mg_cli_dup_json ("margay-cli compare fast.paje fast.paje --fail-above 0 --format json");
  different =
      mg_cli_dup_json ("margay-cli compare fast.paje slow.paje --fail-above 50%% --format json");
  failed = mg_cli_run ("margay-cli compare fast.paje slow.paje --fail-above 5");

  assert_member (same, "percent", 0);
  assert_member (mg_cli_get_row (same, "producers", 0), "departure", 0);
  g_assert_cmpuint (mg_cli_count_rows (different, "durations"), ==, 2);
  g_assert_cmpuint (mg_cli_count_rows (different, "phases"), >, 1);
  check_keys (mg_cli_get_row (different, "values", 0), "type value a b");
  g_assert_true (g_regex_match_simple (
      "/rank-(9|10|11)$",
      json_object_get_string_member (mg_cli_get_row (different, "producers", 0), "producer"), 0,
      0));
  g_assert_cmpint (failed->status, ==, 1);
  g_assert_nonnull (strstr (failed->output, "Allreduce"));
}

static void
test_stored_files (void)
{
  const char *options = "--slices 20 --parts 4 --producers 'host-[01]'";
  g_autofree char *direct = NULL;
  g_autofree char *resumed = NULL;
  g_autoptr (MgCliResult) from_model = NULL;
  g_autoptr (MgCliResult) moved = NULL;

  generate ("kept.paje", 2);
  direct =
      mg_cli_dup_output ("margay-cli aggregate kept.paje %s --format csv | cut -d, -f1-7", options);
  resumed =
      mg_cli_dup_output ("margay-cli save kept.paje %s -o kept.margay && "
                         "margay-cli aggregate --session kept.margay --format csv | cut -d, -f1-7",
                         options);
  from_model = mg_cli_run ("margay-cli model kept.paje -o kept.margay-model && rm kept.paje && "
                           "margay-cli aggregate kept.margay-model %s --format csv | cut -d, -f1-7",
                           options);
  moved = mg_cli_run ("margay-cli aggregate kept.margay");

  g_assert_cmpstr (resumed, ==, direct);
  g_assert_cmpstr (from_model->output, ==, direct);
  g_assert_nonnull (strstr (from_model->messages, "resolution is limited"));
  g_assert_cmpint (moved->status, ==, 1);
  g_assert_nonnull (strstr (moved->messages, "TRACE --session FILE"));
}

static void
test_render (void)
{
  g_autofree char *path = mg_test_paje_write ("small.paje", RUN);
  g_autofree char *svg =
      mg_cli_dup_output ("margay-cli render %s --view map -o a.svg && cat a.svg", path);
  g_autofree char *size = mg_cli_dup_output (
      "margay-cli render %s --size 400x300 --scale 2 -o a.png && od -An -tx1 -j16 -N8 a.png", path);

  g_assert_nonnull (strstr (svg, "<svg"));
  g_assert_cmpstr (size, ==, " 00 00 03 20 00 00 02 58\n");
}

static void
test_replay_totals (void)
{
  static const double expected[3][3] = {
    { 147.479500, 73.739750, 10.194199 },
    { 149.955231, 76.215480, 5.242738 },
    { 137.459962, 72.283426, 13.106846 },
  };
  static const char *const values[] = { "action_bcast", "action_reduce", "computing" };
  g_autofree char *path = mg_test_dup_corpus_path ("traces/smpi-replay.paje");

  for (guint rank = 0; path != NULL && rank < 3; rank++)
    {
      g_autoptr (JsonObject) stats =
          mg_cli_dup_json ("margay-cli stats '%s' --producers rank-%u --format json", path, rank);
      g_autoptr (JsonObject) parts = mg_cli_dup_json (
          "margay-cli aggregate '%s' --producers rank-%u --p 1 --slices 37 --format json", path,
          rank);

      for (guint v = 0; v < 3; v++)
        {
          JsonObject *amount = mg_cli_get_row (mg_cli_get_row (parts, "parts", 0), "values", v);

          g_assert_cmpstr (json_object_get_string_member (amount, "value"), ==, values[v]);
          assert_member (amount, "amount", expected[rank][v]);
          assert_member (mg_cli_get_row (stats, "states", v), "exclusive", expected[rank][v]);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/info", test_info);
  g_test_add_func ("/commands/tables", test_tables);
  g_test_add_func ("/commands/json-keys", test_json_keys);
  g_test_add_func ("/commands/failures", test_failures);
  g_test_add_func ("/commands/any-thread-count", test_any_thread_count);
  g_test_add_func ("/commands/french-locale", test_french_locale);
  g_test_add_func ("/commands/findings-feed-a-selection", test_findings_feed_a_selection);
  g_test_add_func ("/commands/compare", test_compare);
  g_test_add_func ("/commands/stored-files", test_stored_files);
  g_test_add_func ("/commands/render", test_render);
  g_test_add_func ("/commands/replay-totals", test_replay_totals);
  return g_test_run ();
}
