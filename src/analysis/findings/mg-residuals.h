/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-peers.h"

/* One value's share in each peer and slice, less the median peer's in that slice. What all peers do
 * together, phases and iterations alike, is thus gone. */
typedef struct
{
  guint n_peers;
  guint n_slices;
  double *running; /* for each peer, n_slices + 1 running sums */
} MgResiduals;

MgResiduals *mg_residuals_new (const MgPeers *peers, guint32 value);
void mg_residuals_free (MgResiduals *self);

/* Turns shortfalls into excesses. */
void mg_residuals_negate (MgResiduals *self);
/* Takes @level off a peer's residuals in @window. */
void mg_residuals_subtract (MgResiduals *self, guint peer, MgWindow window, double level);
/* The running sums of the mean of @members. */
double *mg_residuals_dup_mean (const MgResiduals *self, const GArray *members);

static inline double *
mg_residuals_get_row (const MgResiduals *self, guint peer)
{
  return self->running + peer * ((gsize) self->n_slices + 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgResiduals, mg_residuals_free)
