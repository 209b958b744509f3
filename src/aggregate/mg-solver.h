/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-losses.h"
#include "aggregate/mg-play.h"

/* Both return the MgPart of the best partition, in order. Gain is left for the caller, and holds
 * the sum of the part's cells meanwhile. */

/* For a lone leaf, whose losses are known. */
GArray *mg_solve_time (const MgLosses *losses, const MgScoring *scoring);

/* Losses are computed as they are needed: keeping them would take a table for every leaf, and
 * filling fresh memory costs about as much as the logarithms do. */
GArray *mg_solve_space_time (const MgNodes *nodes, const MgPlay *play, const MgScoring *scoring,
                             MgProgress *progress, GError **error);
/* How many tables that takes at its peak. */
guint64 mg_solve_count_tables (const MgNodes *nodes);
