/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/findings/mg-findings.h"
#include "analysis/mg-report.h"
#include "cli/mg-command.h"

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgSource) source = mg_invocation_load (invocation, NULL, error);
  g_autoptr (MgModel) model =
      source != NULL ? mg_invocation_measure (invocation, source, error) : NULL;
  g_autoptr (GPtrArray) findings = NULL;
  g_autoptr (MgWriter) writer = NULL;

  if (model == NULL)
    return FALSE;
  findings = mg_findings_find (model, invocation->request->time_unit, invocation->progress, error);
  writer = findings != NULL ? mg_invocation_open_writer (invocation, error) : NULL;
  if (writer == NULL)
    return FALSE;
  mg_report_findings (writer, model, findings);
  return mg_writer_finish (writer, error);
}

const MgCommand mg_findings_command = {
  .name = "findings",
  .operands = N_ ("TRACE…"),
  .summary = N_ ("Say where, when and how the run departs from itself"),
  .topics = MG_TOPIC_READING | MG_TOPIC_SCOPE | MG_TOPIC_MODEL,
  .run = run,
};
