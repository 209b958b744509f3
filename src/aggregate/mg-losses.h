/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-kernels.h"
#include "aggregate/mg-nodes.h"

/* The loss of every interval of one node. It can be filled again for another node. */
typedef struct
{
  MgProfile profile;
  double *table;
} MgLosses;

void mg_profile_init (MgProfile *self, guint n_slices);
void mg_profile_clear (MgProfile *self);
void mg_profile_fill (MgProfile *self, const MgNode *node);
/* How far rounding may have moved a loss of the node. */
double mg_profile_get_rounding (const MgProfile *self);

MgLosses *mg_losses_new (guint n_slices);
void mg_losses_free (MgLosses *self);

/* On the calling thread. If cancelled, both leave the table meaningless. */
void mg_losses_fill (MgLosses *self, const MgNode *node, MgProgress *progress);
/* On all threads, as a stage of @progress. */
void mg_losses_fill_parallel (MgLosses *self, const MgNode *node, MgProgress *progress);
/* How many tables that takes at its peak. */
guint mg_losses_count_tables (guint n_slices, gsize n_rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgProfile, mg_profile_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgLosses, mg_losses_free)
