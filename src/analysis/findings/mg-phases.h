/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-peers.h"

/* The phases of a run, as an MgWindow for each: the default level of its values' totals. */
GArray *mg_phases_find (const MgModel *model, MgProgress *progress, GError **error);
