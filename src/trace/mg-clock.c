/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-clock.h"

#include <math.h>
#include <string.h>

#define FAR_TICKS (G_MAXINT64 >> 1)

double
mg_clock_to_units (const MgClock *self, MgTime time)
{
  return (double) (self->origin + (long double) time / self->ticks_per_unit);
}

MgTime
mg_clock_from_units (const MgClock *self, double units)
{
  long double ticks = ((long double) units - self->origin) * self->ticks_per_unit;

  return llroundl (CLAMP (ticks, -FAR_TICKS, FAR_TICKS));
}

/* Writes @number backwards so that it ends at @end, with at least @n_digits digits. */
static char *
prepend_digits (char *end, guint64 number, int n_digits)
{
  for (; number > 0 || n_digits > 0; number /= 10, n_digits--)
    *--end = '0' + number % 10;
  return end;
}

/* Dividing 128 bits takes several times as long, and is seldom needed. */
static inline guint64
divide (unsigned __int128 dividend, guint64 divisor)
{
  return dividend <= G_MAXUINT64 ? (guint64) dividend / divisor : (guint64) (dividend / divisor);
}

char *
mg_clock_format (const MgClock *self, MgTime time, int decimals, char *buffer)
{
  guint64 unit = self->ticks_per_unit;
  __int128 ticks = (__int128) self->origin * self->ticks_per_unit + time;
  unsigned __int128 magnitude = ticks < 0 ? -ticks : ticks;
  guint64 whole = divide (magnitude, unit);
  guint64 rest = magnitude - whole * unit;
  char *start = buffer + MG_CLOCK_BUFFER_SIZE - 1;
  guint64 scale = 1;
  guint64 fraction;
  int n = 0;

  for (; n < MG_DECIMAL_DIGITS && (decimals < 0 ? scale < unit : n < decimals); n++)
    scale *= 10;
  fraction = scale == unit ? rest : divide ((unsigned __int128) rest * scale + unit / 2, unit);
  if (fraction == scale)
    {
      whole++;
      fraction = 0;
    }
  for (; decimals < 0 && n > 0 && fraction % 10 == 0; n--)
    fraction /= 10;

  *start = '\0';
  start = prepend_digits (start, fraction, n);
  if (n > 0)
    *--start = '.';
  start = prepend_digits (start, whole, 1);
  if (ticks < 0 && (whole > 0 || fraction > 0))
    *--start = '-';
  return memmove (buffer, start, buffer + MG_CLOCK_BUFFER_SIZE - start);
}

MgTime
mg_clock_from_decimal (const MgClock *self, MgDecimal decimal)
{
  __int128 ticks =
      ((__int128) decimal.whole - self->origin) * self->ticks_per_unit +
      ((__int128) decimal.fraction * self->ticks_per_unit + MG_DECIMAL_ONE / 2) / MG_DECIMAL_ONE;

  return CLAMP (ticks, -FAR_TICKS, FAR_TICKS);
}

gboolean
mg_clock_parse (const MgClock *self, const char *text, MgTime *time)
{
  MgDecimal decimal;

  if (!mg_decimal_parse (text, strlen (text), &decimal))
    return FALSE;
  *time = mg_clock_from_decimal (self, decimal);
  return TRUE;
}
