/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-text-clock.h"

/* Origins are multiples of this, so that they stay whole in a unit a million times longer. */
#define ORIGIN_STEP 1000000

void
mg_text_clock_init (MgTextClock *self, MgBuilder *builder)
{
  *self = (MgTextClock){ builder };
  mg_builder_set_clock (builder, &(MgClock){ .ticks_per_unit = 1 });
}

gboolean
mg_text_clock_fit (MgTextClock *self, MgDecimal decimal)
{
  gint64 offset;

  if (self->ticks_per_unit == 0)
    {
      self->origin = decimal.whole - decimal.whole % ORIGIN_STEP;
      /* Tracers that count from 1970 may still create their containers at 0: keep that in range. */
      self->ticks_per_unit = MG_TEXT_CLOCK_FINEST / (self->origin == 0 ? 1 : 1000);
      mg_builder_set_clock (self->builder, &(MgClock){ self->origin, self->ticks_per_unit });
    }

  if (__builtin_sub_overflow (decimal.whole, self->origin, &offset) ||
      offset >= MG_TIME_LIMIT - 1 || offset <= 1 - MG_TIME_LIMIT)
    return FALSE;

  while (ABS (offset) >= MG_TIME_LIMIT / self->ticks_per_unit - 1)
    {
      mg_builder_coarsen (self->builder);
      self->ticks_per_unit = mg_builder_get_clock (self->builder)->ticks_per_unit;
    }
  self->reach = MG_TIME_LIMIT / self->ticks_per_unit - 1;
  self->tick_fraction = MG_DECIMAL_ONE / self->ticks_per_unit;
  self->shift = g_bit_storage (self->tick_fraction) - 1;
  self->reciprocal = ((unsigned __int128) 1 << (64 + self->shift)) / self->tick_fraction + 1;
  return TRUE;
}
