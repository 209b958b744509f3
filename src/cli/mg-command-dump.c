/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/mg-command.h"
#include "cli/mg-dump.h"

static gboolean has_fields;

static const GOptionEntry options[] = {
  { "user-defined", 'u', 0, G_OPTION_ARG_NONE, &has_fields,
    N_ ("Add each record’s user-defined fields") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
run (MgInvocation *invocation, GError **error)
{
  MgDump dump = { .format = invocation->format, .has_fields = has_fields };
  g_autoptr (MgSelection) selection =
      mg_invocation_select_records (invocation, &dump.start, &dump.end, error);
  g_autoptr (MgOutput) output =
      selection != NULL ? mg_invocation_open_output (invocation, error) : NULL;

  if (output == NULL)
    return FALSE;
  dump.selection = selection;
  mg_dump_write (&dump, output);
  return mg_output_finish (output, error);
}

const MgCommand mg_dump_command = {
  .name = "dump",
  .operands = N_ ("TRACE…"),
  .summary = N_ ("List every record, in the rows of pj_dump"),
  .topics = MG_TOPIC_READING | MG_TOPIC_SCOPE,
  .options = options,
  .run = run,
};
