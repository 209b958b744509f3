/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-decimal.h"
#include "trace/mg-records.h"

/* How ticks map to the times that people read and type. */
typedef struct
{
  gint64 origin;         /* the time of tick 0, in whole units */
  gint64 ticks_per_unit; /* at least 1 */
  gboolean in_seconds;   /* FALSE when the format declares no unit */
} MgClock;

#define MG_CLOCK_BUFFER_SIZE 48

/* Rounds to a double, which cannot hold every time of an epoch-based trace: take durations in
 * ticks, and print with mg_clock_format(). */
double mg_clock_to_units (const MgClock *self, MgTime time);
MgTime mg_clock_from_units (const MgClock *self, double units);

static inline double
mg_clock_get_duration (const MgClock *self, double ticks)
{
  return ticks / self->ticks_per_unit;
}

/* Writes @time with a decimal point and no exponent, whatever the locale, and returns @buffer.
 * With @decimals below 0, it writes just the digits that mg_clock_parse() needs to read it back. */
char *mg_clock_format (const MgClock *self, MgTime time, int decimals, char *buffer);

/* The nearest tick. Times far beyond any record are clamped. */
MgTime mg_clock_from_decimal (const MgClock *self, MgDecimal decimal);

/* Reads a decimal number, with a point or a comma and any exponent, to the nearest tick. Times far
 * beyond any record are clamped. Returns FALSE when @text is no number. */
gboolean mg_clock_parse (const MgClock *self, const char *text, MgTime *time);
