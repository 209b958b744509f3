/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"

/* The partition of the default level, for an analysis that has its solver. In space-time it is
 * fine enough, where a few solves can find that, to show the culprits of the first finding; the
 * analysis then keeps the findings. */
MgPartition *mg_analysis_solve_default (MgAnalysis *self, MgProgress *progress, GError **error);
