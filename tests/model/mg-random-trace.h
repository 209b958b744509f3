/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* A record as it was made up, for naive code to work from. */
typedef struct
{
  MgKind kind;
  guint32 container;
  guint32 value;
  MgTime start;
  MgTime end;
  guint depth;
  double amount;
  MgTime inner_start[2]; /* the states directly inside it; unused ones have no length */
  MgTime inner_end[2];
} MgPlainRecord;

/* A few containers with nested states, events, a variable of both signs, and links. Times are
 * small whole numbers of ticks, so that many fall on slice edges. Adds each record to @records. */
MgTrace *mg_random_trace_new (GRand *rand, GArray *records);
