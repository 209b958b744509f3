/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"
#include "analysis/mg-writer.h"

/* One run of a command, once its options are parsed. */
typedef struct
{
  MgRequest *request; /* its paths are the operands */
  MgFormat format;
  gboolean has_format; /* it was asked for */
  const char *output;  /* NULL for standard output */
  MgProgress *progress;
} MgInvocation;

/* The texts are marked with N_(). */
typedef struct
{
  const char *name;
  const char *operands;
  const char *summary;
  MgOptionTopic topics;
  const GOptionEntry *options; /* its own, or NULL */
  gboolean (*run) (MgInvocation *invocation, GError **error);
} MgCommand;

extern const MgCommand mg_info_command;
extern const MgCommand mg_dump_command;
extern const MgCommand mg_stats_command;
extern const MgCommand mg_model_command;
extern const MgCommand mg_aggregate_command;
extern const MgCommand mg_levels_command;
extern const MgCommand mg_findings_command;
extern const MgCommand mg_compare_command;
extern const MgCommand mg_render_command;
extern const MgCommand mg_save_command;

/* The first and third of these also tell the user what to know about the result: what was repaired,
 * for one. @paths is NULL for the operands. */
MgSource *mg_invocation_load (MgInvocation *self, const char *const *paths, GError **error);
MgSource *mg_invocation_load_quietly (MgInvocation *self, const char *const *paths, GError **error);
MgModel *mg_invocation_measure (MgInvocation *self, MgSource *source, GError **error);
/* Loads too. */
MgAnalysis *mg_invocation_analyze (MgInvocation *self, const char *const *paths, GError **error);

/* The records that the request covers, for commands that measure nothing. */
MgSelection *mg_invocation_select_records (MgInvocation *self, MgTime *start, MgTime *end,
                                           GError **error);

MgOutput *mg_invocation_open_output (MgInvocation *self, GError **error);
MgWriter *mg_invocation_open_writer (MgInvocation *self, GError **error);
