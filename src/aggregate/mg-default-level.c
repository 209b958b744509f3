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
#define MAX_SHARE 0.25
#define MIN_SHARE_IN_TIME 0.04
#define MIN_SHARE_IN_SPACE_TIME 0.002

#define MAX_DESCENTS 6
#define SETTLED 0.8

/* The share of the remaining loss that a part must remove. */
static double
get_share (const MgTotals *totals, double least)
{
  double share = NOISE_FACTOR * log (totals->n_cells) / totals->n_cells;

  return CLAMP (share, least, MAX_SHARE);
}

static double
get_price (const MgTotals *totals, double least_share, double loss_left)
{
  return get_share (totals, least_share) * (loss_left + NEGLIGIBLE_LOSS * totals->loss);
}

static const MgLevel *
find_cheapest (GArray *list, double price, gsize max_parts)
{
  const MgLevel *cheapest = &g_array_index (list, MgLevel, list->len - 1);

  for (guint i = list->len - 1; i-- > 0;)
    {
      const MgLevel *level = &g_array_index (list, MgLevel, i);

      if (level->n_parts <= max_parts &&
          level->loss + price * level->n_parts < cheapest->loss + price * cheapest->n_parts)
        cheapest = level;
    }
  return cheapest;
}

/* Going down from the single part stops short of a pattern that repeats, since each of its many
 * parts removes little, even though together they may remove everything. */
static MgPartition *
solve_in_time (MgLevels *self, MgProgress *progress, GError **error)
{
  const MgTotals *totals = &mg_levels_get_problem (self)->totals;
  /* With a part for most slices, the loss vanishes whether or not there is structure. */
  gsize max_parts = MAX (3, totals->n_cells / 2);
  g_autoptr (GArray) list = NULL;
  const MgLevel *level, *next;

  if (!mg_levels_refine (self, MG_LEVELS_ALL, progress, error))
    return NULL;

  list = mg_levels_dup_list (self);
  next = &g_array_index (list, MgLevel, list->len - 1);
  do
    {
      level = next;
      next = find_cheapest (list, get_price (totals, MIN_SHARE_IN_TIME, level->loss), max_parts);
    }
  while (next->loss < level->loss);
  return mg_levels_solve (self, level->p, progress, error);
}

/* The same descent, where each step is a solve: it ends once the price has nearly settled. */
static MgPartition *
descend (MgLevels *counted, MgProgress *progress, GError **error)
{
  const MgTotals *totals = &mg_levels_get_problem (counted)->totals;
  double price = get_price (totals, MIN_SHARE_IN_SPACE_TIME, totals->loss);
  g_autoptr (MgPartition) partition = NULL;

  for (guint step = 0; step < MAX_DESCENTS; step++)
    {
      double previous_price = price;
      MgPartition *next = mg_levels_solve (
          counted, mg_gain_break_even (MG_GAIN_COUNT, totals, 1, price), progress, error);

      if (next == NULL)
        return NULL;
      g_clear_pointer (&partition, mg_partition_unref);
      partition = next;
      price = get_price (totals, MIN_SHARE_IN_SPACE_TIME, next->loss);
      if (price >= SETTLED * previous_price)
        break;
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
