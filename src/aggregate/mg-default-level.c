/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The default level. A part is worth showing when it removes a fair share of the loss that is
 * left: noise, and iterations that beat against the slices, leave a loss that no few parts remove,
 * and so raise the price of every part. See docs/method.md. */

#include "aggregate/mg-levels-private.h"
#include "aggregate/mg-problem-private.h"

#include <math.h>

/* This share of the total loss always counts as left, or a clean run would show every ripple. */
#define NEGLIGIBLE_LOSS 0.01

/* The best cut in pure noise removes up to 2 ln n cells' worth of it, as in Schwarz's criterion. */
#define NOISE_FACTOR 2.0
#define MAX_SHARE 0.3
#define MIN_SHARE_IN_TIME 0.04
#define MIN_SHARE_IN_SPACE_TIME 0.002

#define MAX_DESCENTS 6

/* The share of the remaining loss that a part must remove. */
static double
get_share (const MgTotals *totals, double least)
{
  double share = NOISE_FACTOR * log (totals->n_cells) / totals->n_cells;

  return CLAMP (share, least, MAX_SHARE);
}

static MgPartition *
solve_in_time (MgLevels *self, MgProgress *progress, GError **error)
{
  const MgTotals *totals = &mg_levels_get_problem (self)->totals;
  double share = get_share (totals, MIN_SHARE_IN_TIME), least = INFINITY, p = 1;
  g_autoptr (GArray) list = NULL;

  if (!mg_levels_refine (self, MG_LEVELS_ALL, progress, error))
    return NULL;

  list = mg_levels_dup_list (self);
  for (guint i = 0; i < list->len; i++)
    {
      const MgLevel *level = &g_array_index (list, MgLevel, i);
      double cost = log (level->loss + NEGLIGIBLE_LOSS * totals->loss) + share * level->n_parts;

      /* With a part for most slices, the loss vanishes whether or not there is structure. */
      if (level->n_parts <= MAX (3, totals->n_cells / 2) && cost <= least)
        {
          least = cost;
          p = level->p;
        }
    }
  return mg_levels_solve (self, p, progress, error);
}

/* Space-time has too many levels to compare them all. Solving at the price that one level's loss
 * sets gives a level of lower cost, so a few steps down from the single part settle. */
static MgPartition *
descend (MgLevels *counted, MgProgress *progress, GError **error)
{
  const MgTotals *totals = &mg_levels_get_problem (counted)->totals;
  double share = get_share (totals, MIN_SHARE_IN_SPACE_TIME), left = totals->loss;
  g_autoptr (MgPartition) partition = NULL;

  for (guint step = 0; step < MAX_DESCENTS; step++)
    {
      double price = share * (left + NEGLIGIBLE_LOSS * totals->loss);
      MgPartition *next = mg_levels_solve (
          counted, mg_gain_break_even (MG_GAIN_COUNT, totals, 1, price), progress, error);

      if (next == NULL)
        return NULL;
      g_clear_pointer (&partition, mg_partition_unref);
      partition = next;
      if (next->loss > 0.8 * left - NEGLIGIBLE_LOSS * totals->loss)
        break;
      left = next->loss;
    }
  return g_steal_pointer (&partition);
}

MgPartition *
mg_levels_solve_default (MgLevels *self, MgProgress *progress, GError **error)
{
  MgProblem *problem = mg_levels_get_problem (self);
  g_autoptr (MgPartition) partition = NULL;
  g_autoptr (MgLevels) counted = NULL;

  if (problem->losses != NULL)
    return solve_in_time (self, progress, error);
  if (mg_levels_get_measure (self) == MG_GAIN_COUNT)
    return descend (self, progress, error);

  /* Only the count puts a price on a part, so the other measure borrows its number of parts. */
  counted = mg_levels_new (problem, MG_GAIN_COUNT);
  partition = descend (counted, progress, error);
  return partition != NULL ? mg_levels_solve_parts (self, partition->n_parts, progress, error)
                           : NULL;
}
