/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-losses.h"
#include "aggregate/mg-problem.h"

struct _MgProblem
{
  MgNodes *nodes;
  MgLosses *losses; /* only where the tree is a lone leaf, as in time */
  MgTotals totals;
  guint64 work; /* the rows of all nodes, by which a solve measures its progress */
  gpointer owner;
  GDestroyNotify release;
};
