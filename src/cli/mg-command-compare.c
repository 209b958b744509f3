/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-number.h"
#include "analysis/mg-report.h"
#include "cli/mg-command.h"
#include "util/mg-error.h"

static char *fail_above;

static const GOptionEntry options[] = {
  { "fail-above", 0, 0, G_OPTION_ARG_STRING, &fail_above,
    N_ ("Exit with status 1 when the second run is longer by more than this"), "PERCENT" },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_arguments (const MgInvocation *invocation, double *limit, GError **error)
{
  *limit = INFINITY;
  if (fail_above != NULL && g_str_has_suffix (fail_above, "%"))
    *strrchr (fail_above, '%') = '\0';

  if (g_strv_length (invocation->request->paths) != 2)
    g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE,
                         _ ("Give two traces: the reference, and then the run to judge."));
  else if (fail_above != NULL && !mg_number_parse (fail_above, limit))
    g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE,
                         _ ("--fail-above must be a percentage, such as 5."));
  else
    return TRUE;
  return FALSE;
}

static MgComparison *
compare (MgInvocation *invocation, GError **error)
{
  MgRequest *request = invocation->request;
  g_autoptr (MgAnalysis) first = NULL;
  g_autoptr (MgAnalysis) second = NULL;

  /* Only the models matter, so ask for the partition that costs least. */
  request->dimension = MG_DIMENSION_TIME;
  request->skips_levels = TRUE;
  request->p = 1;

  first = mg_invocation_analyze (invocation, (const char *[]){ request->paths[0], NULL }, error);
  if (first != NULL)
    second = mg_invocation_analyze (invocation, (const char *[]){ request->paths[1], NULL }, error);
  return second != NULL ? mg_comparison_new (first, second, invocation->progress, error) : NULL;
}

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgComparison) comparison = NULL;
  g_autoptr (MgWriter) writer = NULL;
  double limit;

  if (!parse_arguments (invocation, &limit, error) ||
      (comparison = compare (invocation, error)) == NULL ||
      (writer = mg_invocation_open_writer (invocation, error)) == NULL)
    return FALSE;

  mg_report_comparison (writer, comparison);
  if (!mg_writer_finish (writer, error))
    return FALSE;

  /* A run that is just as much longer as allowed must not fail by rounding. */
  if (comparison->percent <= limit + fabs (limit) * 1e-9)
    return TRUE;
  g_set_error (error, MG_ERROR, MG_ERROR_LIMIT,
               _ ("%s: the duration changed by %+.2f%%, which is above the limit of %g%%."),
               invocation->request->paths[1], comparison->percent, limit);
  return FALSE;
}

const MgCommand mg_compare_command = {
  .name = "compare",
  .operands = N_ ("TRACE TRACE"),
  .summary = N_ ("Say what accounts for the difference between two runs"),
  .topics = MG_TOPIC_READING | MG_TOPIC_SCOPE | MG_TOPIC_MODEL,
  .options = options,
  .run = run,
};
