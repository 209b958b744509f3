/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-findings.h"
#include "analysis/findings/mg-peers.h"

/* A finding before it is put into words. */
typedef struct
{
  MgFindingKind kind;
  const MgPeers *peers;
  GArray *members; /* the peers that depart, rising; NULL when all do */
  MgWindow window;
  gboolean by_shortfall; /* it was found by what the members lack */
  double evidence;       /* grows with how much of the residuals it explains */
  MgContrast contrast;
} MgDeparture;

/* An empty array of MgDeparture, which it frees. */
GPtrArray *mg_departures_new (void);

/* The minorities that have more, or less, of @value than the noise among their peers accounts for.
 * The same event usually shows in several values. Once cancelled, it gives those found so far. */
GPtrArray *mg_departures_find (const MgPeers *peers, guint32 value, MgProgress *progress);

/* The largest gap times the slices that it lasts. */
double mg_departure_get_weight (const MgDeparture *self);
