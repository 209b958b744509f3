/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-slicing.h"
#include "trace/mg-trace.h"

typedef enum
{
  MG_MEASURE_INCLUSIVE, /* ticks at any depth */
  MG_MEASURE_STARTS,    /* how many states begin */
  MG_MEASURE_INNERMOST, /* ticks as the innermost state, or exclusive time */
  MG_MEASURE_OUTERMOST, /* ticks at depth 0 */
  MG_MEASURE_OVERLAPS,  /* how many states begin, or are under way as the slice starts */
} MgMeasure;

/* Measures lanes of states, exactly. The cost follows the slices, not the states, since whole
 * stretches come from running totals. It holds scratch space: use one a thread. */
typedef struct _MgMeter MgMeter;

MgMeter *mg_meter_new (const MgTrace *trace);
void mg_meter_free (MgMeter *self);

/* Sets cells[row * n_slices + slice], with a row for each of lane->values. */
void mg_meter_measure (MgMeter *self, const MgLane *lane, MgMeasure measure,
                       const MgSlicing *slicing, double *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgMeter, mg_meter_free)
