/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"

/* In every pair below, [0] is the first run and [1] the second. Durations and amounts of time are
 * in the clocks' units, and a change is the second less the first. */

/* A value of either run, matched by name. */
typedef struct
{
  const char *type_name;
  const char *name;
  guint32 index[2]; /* into each model's values, or MG_NONE where it does not occur */
  double amount[2]; /* over all producers */
} MgValueChange;

/* A producer of both runs, matched by path. */
typedef struct
{
  char *path;
  guint32 container[2];
  double departure; /* how far its change is from the typical producer's, as an amount */
  gboolean stands_out;
} MgProducerChange;

/* The same stretch of work in both runs. Together, the phases cover each run's bounds. */
typedef struct
{
  MgTime start[2];
  MgTime end[2];
  double change;       /* in duration */
  guint32 value;       /* the index among the values of the one that changed most, or MG_NONE */
  double value_change; /* for the mean producer */
} MgPhaseChange;

/* It never changes, and keeps both analyses alive. */
typedef struct
{
  MgAnalysis *runs[2];
  double durations[2];
  double percent; /* the change in duration; above 0 when the second run is slower */

  MgValueChange *values; /* largest change first */
  guint32 n_values;
  MgProducerChange *producers; /* largest departure first */
  guint32 n_producers;
  MgPhaseChange *phases; /* in order of time */
  guint n_phases;
  guint main_phase; /* the one that accounts for most of the change, or MG_NONE */

  GStrv unmatched_producers[2]; /* paths that only this run has */
  GStrv unmatched_values[2];
  GStrv summary; /* a few translated sentences of plain text */
} MgComparison;

/* Only the analyses' models matter, not their levels. Fails with MG_ERROR_USAGE when their
 * operators differ. */
MgComparison *mg_comparison_new (MgAnalysis *first, MgAnalysis *second, MgProgress *progress,
                                 GError **error);
MgComparison *mg_comparison_ref (MgComparison *self);
void mg_comparison_unref (MgComparison *self);

/* The time in the other run that answers to @time in run @from, going by the phases. */
MgTime mg_comparison_map_time (const MgComparison *self, guint from, MgTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgComparison, mg_comparison_unref)
