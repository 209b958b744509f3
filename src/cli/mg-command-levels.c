/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-report.h"
#include "cli/mg-command.h"
#include "util/mg-error.h"

/* Space-time can have 100,000 levels, at two solves each. Unasked, it gets about a second's worth,
 * which finds all the levels of a small model, and never fewer solves than this. */
#define MIN_SOLVES 12

static char *solves;

static const GOptionEntry options[] = {
  { "solves", 0, 0, G_OPTION_ARG_STRING, &solves,
    N_ ("In space-time, look for levels with this many solves, or until all are found"), "N|all" },
  G_OPTION_ENTRY_NULL,
};

/* 0 stands for the default. */
static gboolean
parse_solves (guint64 *n_solves, GError **error)
{
  *n_solves = g_strcmp0 (solves, "all") == 0 ? MG_LEVELS_ALL : 0;
  if (solves == NULL || *n_solves != 0 ||
      g_ascii_string_to_unsigned (solves, 10, 1, G_MAXINT, n_solves, NULL))
    return TRUE;
  g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, _ ("--solves must be a number, or “all”."));
  return FALSE;
}

static gboolean
look_briefly (MgLevels *levels, MgProgress *progress, GError **error)
{
  double until = mg_levels_get_steps (levels) + MG_LEVELS_STEPS_A_SECOND;

  for (guint n_solves = MIN_SOLVES;
       !mg_levels_is_complete (levels) && mg_levels_get_steps (levels) < until; n_solves = 1)
    if (!mg_levels_refine (levels, n_solves, progress, error))
      return FALSE;
  return TRUE;
}

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgAnalysis) first = NULL;
  g_autoptr (MgAnalysis) refined = NULL;
  g_autoptr (MgWriter) writer = NULL;
  guint64 n_solves;

  mg_request_set_level (invocation->request, NULL);
  if (!parse_solves (&n_solves, error) ||
      (first = mg_invocation_analyze (invocation, NULL, error)) == NULL ||
      (n_solves == 0 && !look_briefly (first->solver, invocation->progress, error)))
    return FALSE;

  refined = mg_analysis_refine (first, n_solves, invocation->progress, error);
  writer = refined != NULL ? mg_invocation_open_writer (invocation, error) : NULL;
  if (writer == NULL)
    return FALSE;
  mg_report_levels (writer, refined);
  return mg_writer_finish (writer, error);
}

const MgCommand mg_levels_command = {
  .name = "levels",
  .operands = N_ ("TRACE…"),
  .summary = N_ ("List the levels of detail, from the finest to the single part"),
  .topics = MG_TOPIC_ALL & ~MG_TOPIC_PICTURE,
  .options = options,
  .run = run,
};
