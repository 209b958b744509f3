/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The default level. A part is worth showing when it removes a fair share of the loss that is
 * left: noise, and iterations that beat against the slices, leave a loss that no few parts remove,
 * and so raise the price of every part. See docs/method.md. */

#include "aggregate/mg-levels-private.h"
#include "aggregate/mg-problem-private.h"

#include <math.h>

/* The best cut in pure noise removes up to 2 ln n cells' worth of it, as in Schwarz's criterion. */
#define NOISE_FACTOR 2.0
#define MAX_SHARE 0.22

/* A descent in space-time ends when a step lowers the price by less than a fifth. */
#define SETTLED 0.8
#define MAX_DESCENTS 6
#define MAX_RISES 3
/* A split that pays less than this many times its price may be given up. */
#define MARGINAL 1.5
/* How much of what the weakest other split pays the price may rise to. */
#define RISE 0.6

typedef struct
{
  double least_share; /* of the loss that is left */
  double reserve;     /* of the total loss, which counts as left however clean the run is */
} Tariff;

static const Tariff in_time = { 0.06, 0.1 };
/* Setting one producer apart takes a part for each of its siblings, at each depth. */
static const Tariff in_space = { 0.002, 0.01 };

/* The loss that a part must remove. */
static double
get_price (const Tariff *tariff, double n_cells, double total_loss, double loss_left)
{
  double share = NOISE_FACTOR * log (n_cells) / n_cells;

  return CLAMP (share, tariff->least_share, MAX_SHARE) * (loss_left + tariff->reserve * total_loss);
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
  MgLevel level, next = { .p = 1, .n_parts = 1, .loss = totals->loss };

  do
    {
      double price = get_price (&in_time, totals->n_cells, totals->loss, next.loss);
      g_autoptr (GArray) list = NULL;

      /* With more parts than this, a level costs more even if it has no loss. */
      level = next;
      if (!mg_levels_refine_coarse (self, level.n_parts + (price > 0 ? level.loss / price : 0),
                                    progress, error))
        return NULL;
      list = mg_levels_dup_list (self);
      next = *find_cheapest (list, price, max_parts);
    }
  while (next.loss < level.loss);
  return mg_levels_solve (self, level.p, progress, error);
}

MgPartition *
mg_levels_solve_price (MgLevels *self, double price, MgProgress *progress, GError **error)
{
  const MgTotals *totals = &mg_levels_get_problem (self)->totals;

  return mg_levels_solve (self, mg_gain_break_even (MG_GAIN_COUNT, totals, 1, price), progress,
                          error);
}

static gboolean
solve_at_price (MgLevels *counted, double price, MgPartition **partition, MgProgress *progress,
                GError **error)
{
  g_clear_pointer (partition, mg_partition_unref);
  *partition = mg_levels_solve_price (counted, price, progress, error);
  return *partition != NULL;
}

/* A split is a stretch of time that is left to the root's children. Returns the least loss that
 * one of them removes for each of its parts, of those above @marginal; infinite if there is none.
 */
static double
find_weakest_split (MgProblem *problem, const MgPartition *partition, double marginal)
{
  guint n_slices = problem->nodes->n_slices;
  g_autofree guint8 *is_whole = g_new0 (guint8, n_slices + 1);
  g_autofree double *losses = g_new0 (double, n_slices), *counts = g_new0 (double, n_slices);
  double weakest = INFINITY;

  is_whole[n_slices] = TRUE;
  for (const MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    {
      if (part->node == 0)
        memset (is_whole + part->first, TRUE, part->last - part->first + 1);
      losses[part->first] += part->loss;
      counts[part->first]++;
    }

  for (guint first = 0, end; first < n_slices; first = end + 1)
    {
      double removed = 0, n_parts = 0;

      for (end = first; !is_whole[end]; end++)
        {
          removed -= losses[end];
          n_parts += counts[end];
        }
      if (end > first)
        removed += mg_problem_measure_part (problem, MG_GAIN_COUNT, 0, first, end - 1).loss;
      if (removed > marginal * n_parts)
        weakest = fmin (weakest, removed / n_parts);
    }
  return weakest;
}

/* The same descent, where each step is a solve. The price that shows a lone producer also buys
 * every ripple that all producers share, so it then goes back up as far as the splits allow. */
static MgPartition *
solve_in_space_time (MgLevels *counted, MgProgress *progress, GError **error)
{
  MgProblem *problem = mg_levels_get_problem (counted);
  const MgTotals *totals = &problem->totals;
  double marginal, price = INFINITY,
                   next = get_price (&in_space, totals->n_cells, totals->loss, totals->loss);
  g_autoptr (MgPartition) partition = NULL;

  for (guint step = 0; step == 0 || (step < MAX_DESCENTS && next < SETTLED * price); step++)
    {
      price = next;
      if (!solve_at_price (counted, price, &partition, progress, error))
        return NULL;
      next = get_price (&in_space, totals->n_cells, totals->loss, partition->loss);
    }

  marginal = MARGINAL * price;
  for (guint step = 0; step < MAX_RISES; step++)
    {
      next = fmin (RISE * find_weakest_split (problem, partition, marginal),
                   get_price (&in_time, problem->nodes->n_slices, totals->loss, partition->loss));
      if (SETTLED * next <= price)
        break;
      price = next;
      if (!solve_at_price (counted, price, &partition, progress, error))
        return NULL;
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
    return solve_in_space_time (self, progress, error);

  /* Only the count puts a price on a part, so the other measure borrows its number of parts. */
  counted = mg_levels_new (problem, MG_GAIN_COUNT);
  partition = solve_in_space_time (counted, progress, error);
  return partition != NULL ? mg_levels_solve_parts (self, partition->n_parts, progress, error)
                           : NULL;
}
