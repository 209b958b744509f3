/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-partition.h"

static void
partition_clear (gpointer data)
{
  MgPartition *self = data;

  g_free (self->parts);
}

MgPartition *
mg_partition_new (void)
{
  return g_atomic_rc_box_new0 (MgPartition);
}

MgPartition *
mg_partition_ref (MgPartition *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
mg_partition_unref (MgPartition *self)
{
  g_atomic_rc_box_release_full (self, partition_clear);
}

double
mg_partition_get_information (const MgPartition *self)
{
  return self->total_loss > 0 ? CLAMP (1 - self->loss / self->total_loss, 0, 1) : 1;
}
