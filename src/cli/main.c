/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "analysis/mg-options.h"
#include "chart/mg-view.h"
#include "cli/mg-command.h"
#include "cli/mg-console.h"
#include "import/cache/mg-cache.h"
#include "model/mg-suggest.h"
#include "util/mg-error.h"

#define PROGRAM "margay-cli"

enum
{
  EXIT_BAD_INPUT = 1,
  EXIT_BAD_USAGE = 2,
};

static const MgCommand *const commands[] = {
  &mg_info_command,      &mg_dump_command,   &mg_stats_command,    &mg_model_command,
  &mg_aggregate_command, &mg_levels_command, &mg_findings_command, &mg_compare_command,
  &mg_render_command,    &mg_save_command,
};

static char *format_name;
static char *output;
static gboolean shows_timings;
static gboolean shows_version;

static const GOptionEntry common_options[] = {
  { "format", 0, 0, G_OPTION_ARG_STRING, &format_name,
    N_ ("Write for people (default), or for programs"), "text|json|csv" },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to this file"), "FILE" },
  { "timings", 0, 0, G_OPTION_ARG_NONE, &shows_timings,
    N_ ("Say how long each stage took, on standard error") },
  { "version", 0, 0, G_OPTION_ARG_NONE, &shows_version, N_ ("Show the version and exit") },
  G_OPTION_ENTRY_NULL,
};

static void
print_overview (FILE *stream)
{
  fprintf (stream, "%s\n  " PROGRAM " %s\n\n%s\n\n%s\n", _ ("Usage:"),
           _ ("COMMAND TRACE… [OPTION…]"),
           _ ("Summarize the trace of a parallel run: its phases, and where it went wrong."),
           _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-10s  %s\n", commands[i]->name, _ (commands[i]->summary));
  fprintf (
      stream, "\n%s\n%s\n",
      _ ("TRACE is a file, a folder, a pipe, or “-” for standard input. It may be compressed."),
      _ ("Run “margay-cli COMMAND --help” for the options of a command."));
}

static void
print_version (void)
{
  puts (PROGRAM " " PACKAGE_VERSION);
}

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, message);
  return FALSE;
}

static const MgCommand *
find_command (const char *name, GError **error)
{
  g_autoptr (MgSuggester) suggester = mg_suggester_new (name);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (commands[i]->name, name))
        return commands[i];
      mg_suggester_offer (suggester, commands[i]->name);
    }
  if (name[0] == '-' || g_file_test (name, G_FILE_TEST_EXISTS))
    refuse (error, _ ("Start with a command, as in “margay-cli aggregate TRACE”."));
  else
    mg_suggester_set_error (suggester, error, _ ("There is no command named “%s”."));
  return NULL;
}

/* One group, so that --help shows all of it. */
static GOptionContext *
create_context (const MgCommand *command, MgOptions *options, GStrv *operands)
{
  const GOptionEntry remaining[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, operands, NULL, command->operands },
    G_OPTION_ENTRY_NULL,
  };
  GOptionContext *context = g_option_context_new (NULL);
  GOptionGroup *group;

  mg_view_offer_all (options);
  mg_options_set_topics (options, command->topics);
  group = mg_options_create_group (options);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  if (command->options != NULL)
    g_option_group_add_entries (group, command->options);
  g_option_group_add_entries (group, common_options);
  g_option_group_add_entries (group, remaining);

  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, _ (command->summary));
  return context;
}

/* Without --format, the end of the file's name tells. */
static gboolean
choose_format (MgInvocation *invocation, GError **error)
{
  static const char *const names[] = { "text", "json", "csv" };
  const char *suffix = invocation->output != NULL ? strrchr (invocation->output, '.') : NULL;
  const char *name = format_name ?: suffix != NULL ? suffix + 1 : "";

  for (MgFormat format = 0; format < G_N_ELEMENTS (names); format++)
    if (g_ascii_strcasecmp (name, names[format]) == 0)
      {
        invocation->format = format;
        invocation->has_format = TRUE;
      }
  return format_name == NULL || invocation->has_format ||
         refuse (error, _ ("--format must be text, json or csv."));
}

static gboolean
invoke (const MgCommand *command, MgRequest *request, GError **error)
{
  g_autoptr (MgProgress) progress = mg_progress_new (NULL);
  MgInvocation invocation = {
    .request = request,
    .output = g_strcmp0 (output, "-") != 0 ? output : NULL,
    .progress = progress,
  };
  gboolean succeeded;

  if (request->paths == NULL)
    return refuse (error, _ ("Give the trace to read, or “-” for standard input."));
  if (!choose_format (&invocation, error) ||
      (invocation.output != NULL &&
       !mg_output_check_apart (output, (const char *const *) request->paths, error)))
    return FALSE;

  mg_console_show_progress (progress);
  succeeded = command->run (&invocation, error);
  mg_console_hide_progress ();
  if (shows_timings)
    mg_console_print_timings (progress);
  mg_cache_wait ();
  return succeeded;
}

static gboolean
run (const MgCommand *command, int argc, char **argv, GError **error)
{
  g_auto (GStrv) operands = NULL;
  g_autoptr (MgOptions) options = mg_options_new ();
  g_autoptr (GOptionContext) context = create_context (command, options, &operands);
  g_autoptr (MgRequest) request = NULL;

  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (shows_version)
    {
      print_version ();
      return TRUE;
    }

  request = mg_options_dup_request (options, (const char *const *) operands, NULL, error);
  if (request == NULL && g_error_matches (*error, MG_ERROR, MG_ERROR_CHANGED))
    {
      g_autoptr (GError) cause = g_steal_pointer (error);

      g_set_error (error, MG_ERROR, MG_ERROR_CHANGED, "%s %s", cause->message,
                   _ ("Name the trace to use, as in “TRACE --session FILE”."));
    }
  return request != NULL && invoke (command, request, error);
}

static int
complain (const GError *error, gboolean is_usage)
{
  if (!is_usage)
    {
      mg_console_say ("%s", error->message);
      return EXIT_BAD_INPUT;
    }
  mg_console_say (PROGRAM ": %s", error->message);
  /* Translators: %s is the program's name, perhaps with a command. */
  mg_console_say (_ ("Try “%s --help”."), g_get_prgname ());
  return EXIT_BAD_USAGE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *program = NULL;
  const MgCommand *command;

  setlocale (LC_ALL, "");
  /* Names and results are UTF-8 everywhere, so help and globs should be too. */
  setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  /* Every file is local, and looking for other kinds would start a conversation with the desktop.
   */
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_set_prgname (PROGRAM);

  if (argc < 2 ||
      g_strv_contains ((const char *[]){ "--help", "--help-all", "-h", "help", NULL }, argv[1]))
    {
      print_overview (argc < 2 ? stderr : stdout);
      return argc < 2 ? EXIT_BAD_USAGE : EXIT_SUCCESS;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      print_version ();
      return EXIT_SUCCESS;
    }

  command = find_command (argv[1], &error);
  if (command == NULL)
    return complain (error, TRUE);

  program = g_strconcat (PROGRAM " ", command->name, NULL);
  g_set_prgname (program);
  if (run (command, argc - 1, argv + 1, &error))
    return EXIT_SUCCESS;
  return complain (error, error->domain == G_OPTION_ERROR ||
                              g_error_matches (error, MG_ERROR, MG_ERROR_USAGE));
}
