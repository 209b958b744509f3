/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-losses.h"
#include "aggregate/mg-problem.h"

struct _MgProblem
{
  MgNodes *nodes;
  MgLosses *losses; /* only where the tree is a lone leaf, as in time */
  MgTotals totals;
  gpointer owner;
  GDestroyNotify release;
};
