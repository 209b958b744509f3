/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-report.h"
#include "cli/mg-command.h"

static gboolean by_producer;

static const GOptionEntry options[] = {
  { "by-producer", 0, 0, G_OPTION_ARG_NONE, &by_producer,
    N_ ("Give the states of each producer apart, to see imbalance") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
run (MgInvocation *invocation, GError **error)
{
  MgTime start, end;
  g_autoptr (MgSelection) selection =
      mg_invocation_select_records (invocation, &start, &end, error);
  g_autoptr (MgStatistics) statistics = NULL;
  g_autoptr (MgWriter) writer = NULL;

  if (selection == NULL)
    return FALSE;
  statistics = mg_statistics_new (selection->trace, selection->named, selection->containers, start,
                                  end, invocation->progress, error);
  writer = statistics != NULL ? mg_invocation_open_writer (invocation, error) : NULL;
  if (writer == NULL)
    return FALSE;

  if (by_producer)
    mg_report_producer_statistics (writer, statistics);
  else
    mg_report_statistics (writer, statistics);
  return mg_writer_finish (writer, error);
}

const MgCommand mg_stats_command = {
  .name = "stats",
  .operands = N_ ("TRACE…"),
  .summary = N_ ("Give the count and time of each value"),
  .topics = MG_TOPIC_READING | MG_TOPIC_SCOPE,
  .options = options,
  .run = run,
};
