/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-slicing.h"

#include <float.h>
#include <math.h>

MgSlicing *
mg_slicing_new (MgTime start, MgTime end, guint n_slices)
{
  MgSlicing *self;
  int spare_bits;

  g_return_val_if_fail (start < end && n_slices > 0, NULL);

  self = g_new (MgSlicing, 1);
  *self = (MgSlicing){ start, end, n_slices, g_new (double, n_slices + 1) };
  spare_bits = DBL_MANT_DIG - g_bit_storage (end - start);
  for (guint i = 0; i <= n_slices; i++)
    {
      /* Rounding up keeps a tick on the same side of the edge as in exact arithmetic. */
      gint64 steps = (((__int128) (end - start) << spare_bits) * i + n_slices - 1) / n_slices;

      self->edges[i] = ldexp (steps, -spare_bits);
    }
  return self;
}

void
mg_slicing_free (MgSlicing *self)
{
  g_free (self->edges);
  g_free (self);
}

guint
mg_slicing_index_at (const MgSlicing *self, MgTime time)
{
  double offset = time - self->start;
  guint last = self->n_slices - 1;
  guint index = CLAMP (offset * self->n_slices / (self->end - self->start), 0, last);

  while (index > 0 && offset < self->edges[index])
    index--;
  while (index < last && offset >= self->edges[index + 1])
    index++;
  return index;
}

MgTime
mg_slicing_get_edge (const MgSlicing *self, guint index)
{
  return self->start + llround (self->edges[index]);
}
