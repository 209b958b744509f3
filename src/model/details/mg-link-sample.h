/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/details/mg-query.h"

/* What drawing a link would cost: 0 when it is too small to draw, and less when it is out of view.
 */
typedef double (*MgLinkCostFunc) (const MgLink *link, gpointer data);

typedef struct
{
  GPtrArray *links; /* MgLink */
  guint64 n_in_view;
  gboolean is_estimate; /* there were too many to count */
} MgLinkSample;

/* Of the messages that are under way within the bounds of @query: all, if they cost at most
 * @budget, or else a fair sample, the smaller the more crowded they are. A link's chance follows
 * from the link alone, so that a pan keeps the same ones. The time taken is bounded. */
MgLinkSample mg_link_sample_take (const MgQuery *query, double budget, MgLinkCostFunc get_cost,
                                  gpointer data);
