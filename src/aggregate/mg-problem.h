/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-matrix.h"
#include "aggregate/mg-partition.h"
#include "util/mg-progress.h"

/* A matrix made ready to be partitioned, for any p and either measure of gain. It is immutable,
 * and any number of threads may use it at once. */
typedef struct _MgProblem MgProblem;

/* What one series adds to a part: loss = sum log2 n_cells - entropy, where
 * entropy = sum log2 sum - cell_bits. */
typedef struct
{
  gsize series; /* a row of the matrix in time, a value in space-time */
  double n_cells;
  double sum;
  double cell_bits; /* the sum of v log2 v over the cells */
  double entropy;
  double loss;
} MgTerm;

/* The bytes that preparing and solving take beyond the matrix. Only the sizes in @matrix are read,
 * so a request can be refused before its cells exist. @hierarchy is NULL for time alone. */
guint64 mg_problem_estimate_memory (const MgMatrix *matrix, const MgHierarchy *hierarchy);

/* @hierarchy is NULL for time alone, and is copied. The matrix's arrays are not: @owner keeps them
 * alive, and is given to @release, if there is one, when the problem ends or fails to start.
 * Fails with MG_ERROR_LIMIT when a solve in space-time would take too long. */
MgProblem *mg_problem_new (const MgMatrix *matrix, const MgHierarchy *hierarchy, gpointer owner,
                           GDestroyNotify release, MgProgress *progress, GError **error);
MgProblem *mg_problem_ref (MgProblem *self);
void mg_problem_unref (MgProblem *self);

/* The best partition for @p, from 0 (only identical cells merge) to 1 (one part). */
MgPartition *mg_problem_solve (MgProblem *self, MgGain measure, double p, MgProgress *progress,
                               GError **error);

/* Any node over any slices, whether or not a partition holds it. */
MgPart mg_problem_measure_part (MgProblem *self, MgGain measure, guint node, guint first,
                                guint last);
/* An MgTerm for each series that is not zero in that part, in rising order of series. */
GArray *mg_problem_dup_terms (MgProblem *self, guint node, guint first, guint last);
/* What the part adds to the sum that the solver maximises. */
double mg_problem_score_part (MgProblem *self, MgGain measure, double p, const MgPart *part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgProblem, mg_problem_unref)
