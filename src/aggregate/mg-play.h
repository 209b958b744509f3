/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-nodes.h"
#include "aggregate/mg-scoring.h"

/* The nodes that can be parts of the best partition at one price.
 *
 * Take any partition of a node's interval among its k children, and keep only its cuts in time.
 * That leaves at least k - 1 parts fewer, and adds at most the node's spread to the loss. So where
 * the spread cannot pay for k - 1 parts, nothing below the node is in play. Where parts are dear,
 * that is nearly all of a large tree. */
typedef struct
{
  guint32 *nodes; /* indices, rising */
  guint n_nodes;
  guint32 *depth_starts; /* n_depths + 1 */
  guint n_depths;
  guint64 n_rows;
} MgPlay;

void mg_play_init (MgPlay *self, const MgNodes *nodes, const MgScoring *scoring);
void mg_play_clear (MgPlay *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgPlay, mg_play_clear)
