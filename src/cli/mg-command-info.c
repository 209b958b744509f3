/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-report.h"
#include "cli/mg-command.h"

static gboolean
run (MgInvocation *invocation, GError **error)
{
  /* CSV has no room for the repairs. */
  g_autoptr (MgSource) source = invocation->format == MG_FORMAT_CSV
                                    ? mg_invocation_load (invocation, NULL, error)
                                    : mg_invocation_load_quietly (invocation, NULL, error);
  g_autoptr (MgWriter) writer =
      source != NULL ? mg_invocation_open_writer (invocation, error) : NULL;

  if (writer == NULL)
    return FALSE;
  mg_report_info (writer, source);
  return mg_writer_finish (writer, error);
}

const MgCommand mg_info_command = {
  .name = "info",
  .operands = N_ ("TRACE…"),
  .summary = N_ ("Say what is in a trace, and what was repaired"),
  .topics = MG_TOPIC_READING,
  .run = run,
};
