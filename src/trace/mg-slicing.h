/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-records.h"

/* [start, end] cut into equal half-open slices; the last one includes @end. */
typedef struct
{
  MgTime start;
  MgTime end;
  guint n_slices;
  /* n_slices + 1 offsets from @start. They may fall between ticks, on a binary grid so coarse that
   * sums and differences of durations are exact. */
  double *edges;
} MgSlicing;

/* @start is before @end, and both are within MG_TIME_LIMIT. */
MgSlicing *mg_slicing_new (MgTime start, MgTime end, guint n_slices);
void mg_slicing_free (MgSlicing *self);

/* The slice that holds @time, which is within the bounds. */
guint mg_slicing_index_at (const MgSlicing *self, MgTime time);

/* The tick nearest to where slice @index starts; n_slices gives the end. */
MgTime mg_slicing_get_edge (const MgSlicing *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgSlicing, mg_slicing_free)
