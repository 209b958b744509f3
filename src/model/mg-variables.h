/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-slicing.h"
#include "trace/mg-trace.h"

/* Something of SimGrid's that is used up to a capacity: processors, or network links. */
typedef struct
{
  const char *label; /* untranslated */
  const char *unit;
  const char *uses[2];       /* the variable's name, in new and old releases */
  const char *capacities[2]; /* the same */
  char category_prefix;      /* the use by each category of task is this and the category's name */
} MgResource;

/* For each type, the resource whose use it measures, in all or for one category; or NULL. */
const MgResource **mg_variables_dup_resources (const MgTrace *trace);

/* Flags the variables worth showing unasked: the use of resources, or else those that change, or
 * else all. Only lanes of the flagged @containers count; NULL means all. */
void mg_variables_choose (const MgTrace *trace, const guint8 *containers, guint8 *types);

/* The sample in force at @time, or the first one. */
gsize mg_variable_find_sample (const MgLane *lane, MgTime time);

static inline MgTime
mg_variable_get_sample_end (const MgLane *lane, gsize sample)
{
  return sample + 1 < lane->n_records ? lane->samples[sample + 1].time : lane->end;
}

/* Adds the time-weighted means of the positive part, and of the size of the negative part, to a
 * cell for each slice. The variable is 0 where it has no value. Either row may be NULL. */
void mg_variable_add_means (const MgLane *lane, const MgSlicing *slicing, double *positive,
                            double *negative);

/* Sets a cell for each slice to what @container offers. FALSE when the trace does not say. */
gboolean mg_resource_measure_capacity (const MgResource *self, const MgTrace *trace,
                                       guint32 container, const MgSlicing *slicing, double *cells);
