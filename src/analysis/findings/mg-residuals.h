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

/* A window, and its sum over the square root of its length, which noise keeps about the same for
 * any length. */
typedef struct
{
  MgWindow window;
  double strength;
} MgBurst;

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

/* These work on one row of running sums. */

static inline double
mg_running_get_mean (const double *running, MgWindow window)
{
  return (running[window.end] - running[window.first]) / mg_window_get_length (window);
}

/* The level, of either sign, that the row keeps up nearly throughout; 0 if there is none. */
double mg_running_find_offset (const double *running, guint n_slices);
/* Roughly the strongest window of at least @min_length, in time linear in the slices. */
MgBurst mg_running_find_burst (const double *running, guint n_slices, guint min_length);
/* Moves the ends of @window to where it is strongest. */
MgBurst mg_running_fit_burst (const double *running, guint n_slices, MgWindow window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgResiduals, mg_residuals_free)
