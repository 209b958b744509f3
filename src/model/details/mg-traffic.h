/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/details/mg-query.h"

/* Producers that share a row and a column of the matrix. */
typedef struct
{
  guint32 first; /* the containers that name it: one, or the ends of a run of neighbours */
  guint32 last;
  guint32 n_producers;
} MgParty;

typedef struct
{
  guint64 n_messages;
  guint64 n_sized; /* those that give their size */
  double bytes;
  double ticks; /* under way; a backward message adds none */
} MgFlow;

/* The messages between producers, folded by the trace's tree. */
typedef struct
{
  MgParty *parties;
  guint n_parties;
  guint32 *party_of; /* for each container, or MG_NONE */
  MgFlow *flows;     /* [sender * n_parties + receiver] */
  MgFlow total;
  guint n_levels; /* of the tree, at which the parties differ */
  guint level;    /* the one in use, from 1 for the coarsest */
} MgTraffic;

/* The parties are the ends of the messages, and their silent peers. @level 0 takes the finest that
 * has at most @most parties; where there are still more, neighbours are joined. */
MgTraffic *mg_traffic_new (const MgQuery *query, guint level, guint most, MgProgress *progress,
                           GError **error);
void mg_traffic_free (MgTraffic *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgTraffic, mg_traffic_free)
