/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-partition.h"

/* All that the solvers know of p and of the measure of gain. A part of n cells that sum to S scores
 *
 *     per_bit S log2 n - per_loss loss - per_part
 *
 * which, over a partition, differs from the measure's own score by a constant. */
typedef struct
{
  double per_bit;
  double per_loss;
  double per_part;
  double doubt; /* a loss may be this much above what is computed */
} MgScoring;

/* What the measures need to know of a whole problem. */
typedef struct
{
  double n_cells;
  double sum;
  double loss;
  double rounding; /* of a loss */
} MgTotals;

double mg_gain_compute (MgGain measure, double n_cells, double sum, double loss);
double mg_gain_score (MgGain measure, const MgTotals *totals, double p, double gain, double loss);
/* The p at which @gain more is worth @loss more. */
double mg_gain_break_even (MgGain measure, const MgTotals *totals, double gain, double loss);
/* For p below 1, and a problem with some loss. */
MgScoring mg_gain_get_scoring (MgGain measure, const MgTotals *totals, double p);

/* Whether removing @loss, or less, can be worth @n_parts more parts. With the entropy, parts have
 * no fixed price, and nothing is ruled out. */
static inline gboolean
mg_scoring_may_pay (const MgScoring *self, double loss, double n_parts)
{
  return self->per_bit > 0 || self->per_loss * (loss + self->doubt) >= self->per_part * n_parts;
}
