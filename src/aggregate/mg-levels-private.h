/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-levels.h"

MgProblem *mg_levels_get_problem (MgLevels *self);
MgGain mg_levels_get_measure (MgLevels *self);
