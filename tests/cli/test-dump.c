/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "cli/mg-test-cli.h"
#include "mg-generator.h"

#define RUN                                                                                        \
  "variable load; container 0 h 0; container 0 a h; container 0 b 0; set 0 State a work; "         \
  "amount 0 load h 1e-12; amount 3 load h 2250000000; send 1 Link a m k; "                         \
  "receive 2.0000001 Link b m k; push 4 State a \"=x, y\"; pop 6 State a; set 7 State a rest; "    \
  "note 10 Event b end \"a note\""

static void
check_dump (const char *options, const char *expected)
{
  g_autofree char *path = mg_test_paje_write ("run.paje", RUN);
  g_autofree char *output = mg_cli_dup_output ("margay-cli dump %s %s", path, options);

  g_assert_cmpstr (output, ==, expected);
}

static void
test_rows (void)
{
  check_dump ("-u", "Container, 0, 0, 0, 10, 10, 0\n"
                    "Container, 0, Node, 0, 10, 10, b\n"
                    "Event, b, Event, 10.000000, end, a note\n"
                    "Container, 0, Node, 0, 10, 10, h\n"
                    "Variable, h, load, 0.000000, 3.000000, 3.000000, 1e-12\n"
                    "Variable, h, load, 3.000000, 10.000000, 7.000000, 2250000000.000000\n"
                    "Container, h, Node, 0, 10, 10, a\n"
                    "State, a, State, 0.000000, 7.000000, 7.000000, 0.000000, work\n"
                    "State, a, State, 4.000000, 6.000000, 2.000000, 1.000000, \"=x, y\"\n"
                    "State, a, State, 7.000000, 10.000000, 3.000000, 0.000000, rest\n"
                    "Link, 0, Link, 1.000000, 2.0000001, 1.0000001, m, a, b, k\n");
}

static void
test_selection (void)
{
  check_dump ("--producers a --start 5 --end 6.5 --format csv",
              "Container,0,0,0,10,10,0\n"
              "Container,0,Node,0,10,10,h\n"
              "Container,h,Node,0,10,10,a\n"
              "State,a,State,0.000000,7.000000,7.000000,0.000000,work\n"
              "State,a,State,4.000000,6.000000,2.000000,1.000000,\"'=x, y\"\n");
  check_dump ("--producers b --type Event --format json",
              "[\n"
              "[\"Container\", \"0\", \"0\", 0, 10, 10, \"0\"],\n"
              "[\"Container\", \"0\", \"Node\", 0, 10, 10, \"b\"],\n"
              "[\"Event\", \"b\", \"Event\", 10.000000, \"end\"]\n"
              "]\n");
}

/* pj_dump gives a container's times six digits, and a variable's amount single precision. */
static void
check_row (const char *ours, const char *theirs)
{
  g_auto (GStrv) a = g_strsplit (ours, ", ", -1);
  g_auto (GStrv) b = g_strsplit (theirs, ", ", -1);

  g_assert_cmpuint (g_strv_length (a), ==, g_strv_length (b));
  for (gsize i = 0; a[i] != NULL; i++)
    {
      gboolean is_rounded = g_str_equal (a[0], "Container")
                                ? i >= 3 && i <= 5
                                : g_str_equal (a[0], "Variable") && i == 6;
      double number = g_ascii_strtod (a[i], NULL);

      if (is_rounded)
        g_assert_cmpfloat_with_epsilon (g_ascii_strtod (b[i], NULL), number,
                                        1e-5 * fabs (number) + 1e-6);
      else if (!g_str_equal (a[i], b[i]))
        g_assert_cmpstr (ours, ==, theirs);
    }
}

static void
check_against_pj_dump (const char *path, const char *kinds)
{
  const char *trim = "sed -E 's/([.][0-9]{6}([0-9]*[1-9])?)0*(,|$)/\\1\\3/g'";
  const char *order = "sort -t, -k1,3 -k7 -k4,6";
  g_autofree char *ours = mg_cli_dup_output (
      "margay-cli dump --threads 3 '%s' | grep -E '^(%s)' | %s", path, kinds, order);
  g_autofree char *theirs =
      mg_cli_dup_output ("pj_dump -l 9 '%s' | grep -E '^(%s)' | %s | %s", path, kinds, trim, order);
  g_auto (GStrv) a = g_strsplit_set (ours, "\n", -1);
  g_auto (GStrv) b = g_strsplit_set (theirs, "\n", -1);

  g_assert_cmpuint (g_strv_length (a), >, 1);
  g_assert_cmpuint (g_strv_length (a), ==, g_strv_length (b));
  for (gsize i = 0; a[i] != NULL; i++)
    if (!g_str_equal (a[i], b[i]))
      check_row (a[i], b[i]);
}

static gboolean
has_pj_dump (void)
{
  g_autofree char *program = g_find_program_in_path ("pj_dump");

  if (program == NULL)
    g_test_skip ("pj_dump is not installed");
  return program != NULL;
}

/* The lanes are long enough to be written by several threads. */
static void
test_generated_like_pj_dump (void)
{
  g_autofree char *path = mg_test_dup_scratch_path ("long.paje");
  MgGeneratorParams params = mg_generator_params_default ();

  if (!has_pj_dump ())
    return;
  params.n_ranks = 2;
  params.n_states = 45000;
  params.depth = 3;
  params.links = params.events = TRUE;
  g_assert_true (mg_generator_write_path (&params, path, NULL, NULL));
  check_against_pj_dump (path, "Container|State|Event|Link");
}

static void
test_corpus_like_pj_dump (void)
{
  static const char *const names[] = {
    "smpi-replay.paje",
    "paje/pajeng/containers.trace",
    "paje/pajeng/events.trace",
    "paje/pajeng/links.trace",
    "paje/pajeng/states.trace",
    "paje/pajeng/variables.trace",
    "paje/pajeng/simu-mardi.trace",
    "paje/pajeng/g5k.trace",
    "simgrid/allreduce64-slowed.trace",
    "simgrid/stencil16-sizes.trace",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names) && has_pj_dump (); i++)
    {
      g_autofree char *relative = g_build_filename ("traces", names[i], NULL);
      g_autofree char *path = mg_test_dup_corpus_path (relative);

      if (path == NULL)
        return;
      check_against_pj_dump (path, "Container|State|Event|Link|Variable");
    }
}

/* The slices overlap without nesting, so the trace holds them in pieces. */
static void
test_reads_back (void)
{
  g_autofree char *path = mg_test_write_file (
      "overlaps.json",
      "[{\"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"name\": \"a, b\", \"ts\": 0, \"dur\": 10},"
      " {\"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"name\": \"c\", \"ts\": 2, \"dur\": 20.001},"
      " {\"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"name\": \"c\", \"ts\": 4, \"dur\": 9},"
      " {\"ph\": \"b\", \"pid\": 1, \"tid\": 1, \"name\": \"=d\", \"ts\": 1, \"id\": 1, \"cat\": "
      "\"e\"},"
      " {\"ph\": \"b\", \"pid\": 1, \"tid\": 1, \"name\": \"f\", \"ts\": 3, \"id\": 1, \"cat\": "
      "\"e\"},"
      " {\"ph\": \"e\", \"pid\": 1, \"tid\": 1, \"name\": \"=d\", \"ts\": 5, \"id\": 1, \"cat\": "
      "\"e\"}]",
      -1);
  g_autofree char *expected = mg_cli_dup_output ("margay-cli stats %s", path);
  g_autofree char *text = mg_cli_dup_output ("margay-cli dump %s | margay-cli stats -", path);
  g_autofree char *csv =
      mg_cli_dup_output ("margay-cli dump %s --format csv | margay-cli stats -", path);

  g_assert_cmpstr (text, ==, expected);
  g_assert_cmpstr (csv, ==, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dump/rows", test_rows);
  g_test_add_func ("/dump/selection", test_selection);
  g_test_add_func ("/dump/generated-like-pj-dump", test_generated_like_pj_dump);
  g_test_add_func ("/dump/corpus-like-pj-dump", test_corpus_like_pj_dump);
  g_test_add_func ("/dump/reads-back", test_reads_back);
  return g_test_run ();
}
