/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  MG_GAIN_COUNT,   /* the cells that a part saves */
  MG_GAIN_ENTROPY, /* the Shannon entropy that it saves, as in Ocelotl */
} MgGain;

/* In time, @node is 0. Of a chain of only children, a part names the topmost. Slices are
 * inclusive; gain and loss are unscaled. */
typedef struct
{
  guint32 node;
  guint32 first;
  guint32 last;
  double gain;
  double loss;
} MgPart;

/* Immutable and shared between threads. Parts come by node, then by first slice. */
typedef struct
{
  MgGain measure;
  double p;
  double gain;
  double loss;
  double total_gain; /* of the single part that covers everything */
  double total_loss;
  double n_steps; /* that solving took at most, in cuts tried; 0 in time */
  gsize n_parts;
  MgPart *parts;
} MgPartition;

/* Empty, for a solver to fill. It frees its parts with g_free(). */
MgPartition *mg_partition_new (void);
MgPartition *mg_partition_ref (MgPartition *self);
void mg_partition_unref (MgPartition *self);

/* The share of the model's information that is kept, from 0 to 1. */
double mg_partition_get_information (const MgPartition *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPartition, mg_partition_unref)
