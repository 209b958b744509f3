/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"
#include "util/mg-progress.h"

/* Times are in the clock's units, and only what lies within the bounds counts. */
typedef struct
{
  guint32 value;
  guint64 count;
  /* The rest is for states. */
  double inclusive;
  double exclusive;
  double share; /* of the exclusive time of all the values of its type */
  double mean;
  double min;
  double max;
} MgValueStatistics;

/* Over all the containers that have the variable; the mean is weighted by time. */
typedef struct
{
  guint32 type;
  double min;
  double max;
  double mean;
  double integral;
} MgVariableStatistics;

/* One state value in one container. */
typedef struct
{
  guint32 container;
  MgValueStatistics states;
} MgProducerStatistics;

typedef struct
{
  MgTrace *trace;
  MgTime start;
  MgTime end;
  GArray *states;    /* MgValueStatistics, by type, the longest exclusive time first */
  GArray *events;    /* MgValueStatistics, by type, the most frequent first */
  GArray *links;     /* the same; a link counts where and when it starts */
  GArray *variables; /* MgVariableStatistics */
  GArray *producers; /* MgProducerStatistics, by container, then value */
} MgStatistics;

/* @types and @containers have a flag for each, or are NULL for all. */
MgStatistics *mg_statistics_new (MgTrace *trace, const guint8 *types, const guint8 *containers,
                                 MgTime start, MgTime end, MgProgress *progress, GError **error);
MgStatistics *mg_statistics_ref (MgStatistics *self);
void mg_statistics_unref (MgStatistics *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgStatistics, mg_statistics_unref)
