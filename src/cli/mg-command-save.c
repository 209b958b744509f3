/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-saved-analysis.h"
#include "chart/mg-view.h"
#include "cli/mg-command.h"
#include "util/mg-error.h"

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgAnalysis) analysis = NULL;

  if (invocation->output == NULL)
    {
      g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, _ ("Give the file to write, with -o."));
      return FALSE;
    }

  /* Run it first, so that what is saved is known to open. */
  invocation->request->skips_levels = TRUE;
  if (mg_view_prepare_request (invocation->request, error))
    analysis = mg_invocation_analyze (invocation, NULL, error);
  return analysis != NULL &&
         mg_saved_analysis_save (invocation->request, invocation->output, error);
}

const MgCommand mg_save_command = {
  .name = "save",
  .operands = N_ ("TRACE… -o FILE.margay"),
  .summary = N_ ("Save the options as an analysis, for the window or for --session"),
  .topics = MG_TOPIC_ALL,
  .run = run,
};
