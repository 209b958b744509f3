/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/details/mg-query.h"

typedef enum
{
  MG_SEARCH_NEXT,     /* after the last comes the first */
  MG_SEARCH_PREVIOUS, /* and the other way round */
  MG_SEARCH_LONGEST,  /* of equals, the earliest */
} MgSearchWay;

typedef struct
{
  guint64 n_matches;
  guint64 position;    /* of the instance among them, by start, from 0 */
  MgInstance instance; /* unless there are none */
} MgMatch;

/* Steps from @from, which need not match. */
gboolean mg_search (const MgQuery *query, MgSearchWay way, const MgInstance *from, MgMatch *match,
                    MgProgress *progress, GError **error);

/* A place to step from, just before all that starts at @time. */
MgInstance mg_search_place_before (MgTime time);
