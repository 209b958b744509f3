/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-scoring.h"

/* Two cells are identical when they differ by less than this share of their sum. The loss of
 * merging them is then below what a double can tell from zero. */
#define MG_SAME_CELL 1e-9

/* What the series of one node add up to. Every array is mg_triangle_pad() long. */
typedef struct
{
  guint n_slices;
  double log_leaves;
  double least_loss;   /* of cells that are not identical, however the terms cancel */
  double *sums;        /* of the cells before each slice */
  double *bits;        /* of v log2 v, likewise */
  double *flat_from;   /* for each last slice, the lowest first slice with a loss of zero */
  double *log_lengths; /* log2 (n_slices - i): the lengths of a vector's intervals are falling */
} MgProfile;

/* The choices for an interval of one node: a part, or else the best that its children can do. */
typedef struct
{
  const MgProfile *profile;
  const double *losses;
  const double *children; /* NULL for a leaf */
  MgScoring scoring;
} MgChoices;

/* A row without its zeros: running[t] is the sum of the cells before t. */
typedef struct
{
  double *running;
  guint32 *slices;
  guint n_slices;
} MgSeriesSums;

/* The hot loops, built once for each instruction set. @base is the first slice of a strip. */
typedef struct
{
  const char *name;

  /* Adds a row to its node's per-slice totals; changes[t] turns positive if t differs from t - 1.
   */
  void (*add_row) (const double *row, guint n_slices, double *sums, double *bits, double *changes);
  /* Adds to each interval how much S log2 S grows with its last slice. */
  void (*add_series) (const MgSeriesSums *series, guint n_slices, guint base, double *table);
  /* Turns those growths into losses. */
  void (*finish_losses) (const MgProfile *profile, guint base, double *table);

  /* The score of the better choice for each interval. @steps may be the table of losses. */
  void (*choose) (const MgChoices *choices, double *steps);
  /* Adds to @sums each interval's best score over all cuts in time. @strip is scratch space. */
  void (*add_best_cuts) (const double *steps, guint n_slices, guint base, double *strip,
                         double *sums);
  /* Sets best[t + 1] to the best score of first..t, for each t up to @last. */
  void (*find_best_cuts) (const MgChoices *choices, guint first, guint last, double *best);
} MgKernels;

/* Those that this processor can run, fastest first, ending with NULL. */
const MgKernels *const *mg_kernels_list (void);
const MgKernels *mg_kernels_get (void);
/* For tests and benchmarks; NULL goes back to the fastest. */
void mg_kernels_set (const MgKernels *kernels);

static inline double
mg_choices_score_part (const MgChoices *self, gsize index, gsize first, gsize last)
{
  const MgProfile *profile = self->profile;
  double sum = profile->sums[last + 1] - profile->sums[first];
  double log_cells =
      profile->log_leaves + profile->log_lengths[profile->n_slices - 1 - last + first];

  return self->scoring.per_bit * sum * log_cells - self->scoring.per_loss * self->losses[index] -
         self->scoring.per_part;
}
