/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-levels.h"

MgProblem *mg_levels_get_problem (MgLevels *self);
MgGain mg_levels_get_measure (MgLevels *self);

/* Finds every level of up to @max_parts parts, and the range of each. */
gboolean mg_levels_refine_coarse (MgLevels *self, double max_parts, MgProgress *progress,
                                  GError **error);
