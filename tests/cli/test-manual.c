/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-option-table.h"
#include "cli/mg-test-cli.h"

static char *
read_page (const char *name)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "..", "docs", name, NULL);
  char *page;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  return page;
}

/* Runs the blocks of shell among copies of the samples, and returns how many there were. */
static guint
run_examples (const char *name)
{
  g_autoptr (GRegex) regex = g_regex_new ("```sh\n(margay-cli .*?)```", G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *page = read_page (name);
  guint n_blocks = 0;

  for (g_regex_match (regex, page, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), n_blocks++)
    {
      g_autofree char *block = g_match_info_fetch (match, 1);
      g_autoptr (MgCliResult) result = mg_cli_run ("set -e\n%s", block);

      if (result->status != 0)
        g_error ("%s: %s%s", name, block, result->messages);
    }
  return n_blocks;
}

static void
test_examples_run (void)
{
  g_autoptr (GDir) docs =
      g_dir_open (g_test_get_filename (G_TEST_DIST, "..", "docs", NULL), 0, NULL);
  guint n_blocks = 0;

  g_free (mg_cli_dup_output ("cp '%s'/*.paje .",
                             g_test_get_filename (G_TEST_DIST, "..", "data", "samples", NULL)));
  for (const char *name; (name = g_dir_read_name (docs)) != NULL;)
    if (g_str_has_suffix (name, ".md"))
      n_blocks += run_examples (name);
  g_assert_cmpuint (n_blocks, >=, 4);
}

static void
test_names_everything (void)
{
  g_autofree char *page = read_page ("command-line.md");

  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    {
      g_autofree char *pattern = g_strdup_printf ("`--%s[ `]", option->name);

      if (!g_regex_match_simple (pattern, page, 0, 0))
        g_error ("The manual lacks --%s", option->name);
    }
  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    {
      g_autofree char *row = g_strdup_printf ("| `%s` |", (*op)->name);

      g_assert_nonnull (strstr (page, row));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/manual/examples-run", test_examples_run);
  g_test_add_func ("/manual/names-everything", test_names_everything);
  return g_test_run ();
}
