/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-scoring.h"

#include <math.h>

/* A part pays a little more than its due, so that of equal scores the one with fewer parts wins. */
#define TIE_SHARE 1e-13
#define TIE_AT_ZERO 1e-290
/* Rounding adds up over the terms of a loss. */
#define DOUBT 1e4

double
mg_gain_compute (MgGain measure, double n_cells, double sum, double loss)
{
  return measure == MG_GAIN_COUNT ? n_cells - 1 : MAX (sum * log2 (n_cells) - loss, 0);
}

static double
get_gain_unit (MgGain measure, const MgTotals *totals)
{
  return measure == MG_GAIN_COUNT && totals->n_cells > 1 ? totals->n_cells - 1 : 1;
}

static double
get_loss_unit (MgGain measure, const MgTotals *totals)
{
  return measure == MG_GAIN_COUNT && totals->loss > 0 ? totals->loss : 1;
}

double
mg_gain_score (MgGain measure, const MgTotals *totals, double p, double gain, double loss)
{
  return p * gain / get_gain_unit (measure, totals) -
         (1 - p) * loss / get_loss_unit (measure, totals);
}

double
mg_gain_break_even (MgGain measure, const MgTotals *totals, double gain, double loss)
{
  gain = MAX (gain, 0) / get_gain_unit (measure, totals);
  loss /= get_loss_unit (measure, totals);
  return loss > 0 ? loss / (gain + loss) : 0;
}

MgScoring
mg_gain_get_scoring (MgGain measure, const MgTotals *totals, double p)
{
  double per_gain = p / get_gain_unit (measure, totals);
  MgScoring scoring = { .per_loss = (1 - p) / get_loss_unit (measure, totals),
                        .doubt = DOUBT * totals->rounding };

  if (measure == MG_GAIN_COUNT)
    {
      scoring.per_part = per_gain;
    }
  else
    {
      scoring.per_bit = per_gain;
      scoring.per_loss += per_gain;
    }

  /* At p = 0 only losses of zero count, and those are exact. */
  if (p > 0)
    scoring.per_part += scoring.per_loss * totals->rounding + scoring.per_part * TIE_SHARE;
  scoring.per_part += TIE_AT_ZERO;
  return scoring;
}
