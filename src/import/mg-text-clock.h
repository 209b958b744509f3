/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-builder.h"

#define MG_TEXT_CLOCK_FINEST G_GINT64_CONSTANT (1000000000000)

/* Fits the builder's clock to times that are written as decimals, of any size and precision. The
 * first time sets the origin. Ticks start at a millionth of a millionth of a unit, and get a
 * thousand times longer whenever a time would not fit. */
typedef struct
{
  MgBuilder *builder;
  gint64 origin;
  gint64 ticks_per_unit; /* 0 before the first time */
  gint64 reach;          /* whole units from the origin that are sure to fit */
  gint64 tick_fraction;  /* the fraction of a decimal that makes one tick */
  guint64 reciprocal;    /* of that, to divide by a product and a shift */
  guint shift;
} MgTextClock;

void mg_text_clock_init (MgTextClock *self, MgBuilder *builder);

/* Makes room for @decimal, which changes the meaning of any MgTime that is not in the builder yet.
 * FALSE when it lies further than MG_TIME_LIMIT units from the origin. */
gboolean mg_text_clock_fit (MgTextClock *self, MgDecimal decimal);

static inline gboolean
mg_text_clock_holds (const MgTextClock *self, MgDecimal decimal)
{
  return (guint64) decimal.whole - self->origin + self->reach < 2 * (guint64) self->reach;
}

/* Fits @decimal, and gives its nearest tick. */
static inline gboolean
mg_text_clock_convert (MgTextClock *self, MgDecimal decimal, guint64 line, MgTime *time)
{
  gint64 ticks;

  if (G_UNLIKELY (!mg_text_clock_holds (self, decimal)) && !mg_text_clock_fit (self, decimal))
    return FALSE;

  ticks = (guint64) ((unsigned __int128) (guint64) (decimal.fraction + (self->tick_fraction >> 1)) *
                         self->reciprocal >>
                     64) >>
          self->shift;
  *time = (decimal.whole - self->origin) * self->ticks_per_unit + ticks;

  /* Digits past the ninth are the noise of a printed double, unless they are all that there is. */
  if (G_UNLIKELY (ticks * self->tick_fraction != decimal.fraction) &&
      (self->ticks_per_unit < MG_TEXT_CLOCK_FINEST / 1000 || ABS (*time) < 1000))
    mg_builder_note (self->builder, MG_REPAIR_ROUNDED_TIME, line, NULL);
  return TRUE;
}
