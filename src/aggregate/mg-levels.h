/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-problem.h"

/* The partitions of a problem that are best for some p, as far as they are known. Every call that
 * solves adds to them. Any number of threads may use it at once, and a cancelled call loses nothing
 * that was found. */
typedef struct _MgLevels MgLevels;

typedef struct
{
  double p_min; /* the range is exact once the levels are complete, and can only shrink till then */
  double p_max;
  double p; /* mg_levels_solve() gives this level for it */
  gsize n_parts;
  double gain;
  double loss;
} MgLevel;

#define MG_LEVELS_ALL G_MAXUINT

/* On two cores, roughly. */
#define MG_LEVELS_STEPS_A_SECOND 5e10

/* Solves nothing yet: only the single part is known. */
MgLevels *mg_levels_new (MgProblem *problem, MgGain measure);
MgLevels *mg_levels_ref (MgLevels *self);
void mg_levels_unref (MgLevels *self);

/* Looks for more levels, coarse ones first, with at most @n_solves solves. In time, MG_LEVELS_ALL
 * takes a moment. Space-time can have 100,000 levels, so ask for a few dozen solves at a time. */
gboolean mg_levels_refine (MgLevels *self, guint n_solves, MgProgress *progress, GError **error);
gboolean mg_levels_is_complete (MgLevels *self);
/* The work of all solves in space-time so far, by which to ration it alike on any machine. */
double mg_levels_get_steps (MgLevels *self);

/* A snapshot: an MgLevel for each known level, from p = 0 (finest) up. */
GArray *mg_levels_dup_list (MgLevels *self);
/* The index in such a snapshot of the level that @partition stands for. */
guint mg_level_list_find (GArray *list, const MgPartition *partition);

/* These three solve whatever they need, so their answers do not depend on earlier refining. */
MgPartition *mg_levels_solve (MgLevels *self, double p, MgProgress *progress, GError **error);
/* The finest level with at most @max_parts parts. */
MgPartition *mg_levels_solve_parts (MgLevels *self, gsize max_parts, MgProgress *progress,
                                    GError **error);
/* With MG_GAIN_COUNT, the level at which a further part has to remove a loss of @price. */
MgPartition *mg_levels_solve_price (MgLevels *self, double price, MgProgress *progress,
                                    GError **error);
/* The level that shows the structure and not the noise. */
MgPartition *mg_levels_solve_default (MgLevels *self, MgProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgLevels, mg_levels_unref)
