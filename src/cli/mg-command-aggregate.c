/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-report.h"
#include "cli/mg-command.h"

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autoptr (MgWriter) writer = NULL;

  invocation->request->skips_levels = TRUE;
  analysis = mg_invocation_analyze (invocation, NULL, error);
  writer = analysis != NULL ? mg_invocation_open_writer (invocation, error) : NULL;
  if (writer == NULL)
    return FALSE;
  mg_report_parts (writer, analysis);
  return mg_writer_finish (writer, error);
}

const MgCommand mg_aggregate_command = {
  .name = "aggregate",
  .operands = N_ ("TRACE…"),
  .summary = N_ ("Merge what behaves alike, and list the parts"),
  .topics = MG_TOPIC_ALL & ~MG_TOPIC_PICTURE,
  .run = run,
};
