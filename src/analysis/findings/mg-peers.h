/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-model.h"

/* Slices from @first up to, but not including, @end. */
typedef struct
{
  guint first;
  guint end;
} MgWindow;

/* Producers that can be expected to behave alike. A peer is an index into @producers. */
typedef struct
{
  const MgModel *model;
  guint32 *producers; /* indices into the selection's, rising */
  guint n_peers;
  double *totals; /* [value * n_slices + slice], signed */
  /* For each axis, the cell that counts as a share of 1: a whole slice, or where cells hold no
   * time, what the mean producer has of all the axis's values. */
  double *scales;
  /* How far, as a share, the median peer usually is from the mean of all. */
  double diversity;
} MgPeers;

/* The median of this many peers is as good as that of all. */
#define MG_SAMPLED_PEERS 1024

/* One value in two sets of cells, as shares. */
typedef struct
{
  guint32 value; /* MG_NONE when there is no such value */
  double share;
  double baseline;
} MgGap;

/* The values of which some cells hold most too much, and most too little. */
typedef struct
{
  MgGap over;
  MgGap under;
} MgContrast;

MgPeers *mg_peers_new_everyone (const MgModel *model);
MgPeers *mg_peers_new (const MgModel *model, const GArray *producers);
void mg_peers_free (MgPeers *self);

double mg_peers_get_scale (const MgPeers *self, guint32 value);
/* Writes a peer's share of @value in each slice. */
void mg_peers_read_shares (const MgPeers *self, guint peer, guint32 value, double *shares);
/* The values that any one peer has most of, at most @limit of them. */
GArray *mg_peers_dup_main_values (const MgPeers *self, guint limit);

/* @members, an array of peers, against the other peers. */
MgContrast mg_peers_contrast_members (const MgPeers *self, const GArray *members, MgWindow window);
/* All peers in @window, against all peers in the other slices. */
MgContrast mg_peers_contrast_window (const MgPeers *self, MgWindow window);
double mg_peers_get_share (const MgPeers *self, guint32 value, MgWindow window);
/* How much more of @value all peers have in @window than just before and after it. */
double mg_peers_get_rise (const MgPeers *self, guint32 value, MgWindow window);
/* The peer to take as the @index of a sample, which is below MG_SAMPLED_PEERS. */
guint mg_peers_sample (guint index, guint n_peers);

/* The gap to tell people about: what there is too much of, unless that is the lesser story. */
const MgGap *mg_contrast_get_headline (const MgContrast *self);

static inline double
mg_gap_get_size (const MgGap *self)
{
  return ABS (self->share - self->baseline);
}

double mg_window_sum (MgWindow window, const double *row);

static inline guint
mg_window_get_length (MgWindow self)
{
  return self.end - self.first;
}

/* How many slices two windows share; below 0, how many lie between them. */
static inline int
mg_window_get_overlap (MgWindow a, MgWindow b)
{
  return (int) MIN (a.end, b.end) - (int) MAX (a.first, b.first);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPeers, mg_peers_free)
