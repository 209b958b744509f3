/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-ticks.h"

#include <math.h>
#include <stdlib.h>

/* An axis that is further from zero than this many of its own lengths counts from an origin. */
#define MOST_SPANS 1e4
#define SLACK 1e-9

/* 1, 2 or 5 times a power of ten. */
typedef struct
{
  double size;
  int exponent;
} Step;

static Step
choose_step (double least)
{
  int exponent = (int) floor (log10 (least) + SLACK);
  double mantissa = least / pow (10, exponent) - SLACK;

  if (mantissa > 5)
    return (Step){ pow (10, exponent + 1), exponent + 1 };
  return (Step){ (mantissa > 2 ? 5 : mantissa > 1 ? 2 : 1) * pow (10, exponent), exponent };
}

static double
limit_count (double most)
{
  return CLAMP (most, 0.5, MG_MAX_TICKS - 2);
}

static void
add_tick (MgTicks *self, double place, MgPhrase label)
{
  if (place >= -SLACK && place <= 1 + SLACK && self->n_ticks < MG_MAX_TICKS)
    self->ticks[self->n_ticks++] = (MgTick){ CLAMP (place, 0, 1), label };
}

double
mg_scale_get_place (const MgScale *self, double amount)
{
  if (self->logarithmic)
    return log (amount / self->min) / log (self->max / self->min);
  return (amount - self->min) / (self->max - self->min);
}

/* @largest sets the unit, and @exponent is that of the last digit that matters. */
static MgPhrase
write_amount (const MgScale *scale, const MgTimeFormat *format, double amount, double largest,
              int exponent)
{
  const char *unit;
  int shift;

  if (scale->kind == MG_SCALE_PERCENT)
    return mg_format_percent_fixed (amount, -exponent - 2);
  if (amount == 0)
    return mg_format_fixed (0, 0);
  if (scale->kind == MG_SCALE_DURATION)
    unit = mg_time_format_choose_unit (format, largest, &shift);
  else
    unit = mg_format_choose_prefix (largest, &shift);
  if (abs (exponent + shift) > 12)
    return mg_format_number (amount);
  return mg_format_with_unit (mg_format_fixed (amount * pow (10, shift), -exponent - shift).text,
                              unit);
}

static void
add_logarithmic_ticks (MgTicks *self, const MgScale *scale, const MgTimeFormat *format, double most)
{
  static const int mantissas[] = { 1, 2, 5 };
  double decades = log10 (scale->max / scale->min);
  guint n_mantissas = decades / log10 (2) <= most ? G_N_ELEMENTS (mantissas) : 1;
  int stride = (int) fmax (1, ceil (decades / most));

  for (int exponent = floor (log10 (scale->min)); exponent <= log10 (scale->max) + SLACK;
       exponent++)
    for (guint i = 0; i < n_mantissas && exponent % stride == 0; i++)
      {
        double amount = mantissas[i] * pow (10, exponent);

        add_tick (self, mg_scale_get_place (scale, amount),
                  write_amount (scale, format, amount, amount, exponent));
      }
}

void
mg_ticks_for_scale (MgTicks *self, const MgScale *scale, const MgTimeFormat *format, double most)
{
  double range = scale->max - scale->min;
  double least = range / limit_count (most);
  double largest = fmax (fabs (scale->min), fabs (scale->max));
  Step step;

  *self = (MgTicks){ 0 };
  if (!(least > 1e-300 && isfinite (least)))
    return;
  if (scale->logarithmic)
    {
      add_logarithmic_ticks (self, scale, format, limit_count (most));
      return;
    }
  step = choose_step (scale->kind == MG_SCALE_WHOLE ? fmax (least, 1) : least);
  for (guint i = 0; i < MG_MAX_TICKS; i++)
    {
      double amount = (floor (scale->min / step.size) + i) * step.size;

      add_tick (self, mg_scale_get_place (scale, amount),
                write_amount (scale, format, amount, largest, step.exponent));
    }
}

static gint64
divide_down (gint64 a, gint64 b)
{
  return a / b - (a % b < 0);
}

/* Sets the origin to a multiple of 10^@exponent units at or before @start, and returns how far
 * after it @start is. Whole units and the rest are kept apart, as no double holds both. */
static double
choose_origin (MgTicks *self, const MgTimeFormat *format, MgTime start, int exponent)
{
  const MgClock *clock = &format->clock;
  gint64 whole = divide_down (start, clock->ticks_per_unit);
  double rest = mg_clock_get_duration (clock, start - whole * clock->ticks_per_unit);
  gint64 power = llround (pow (10, MIN (abs (exponent), 18)));
  MgClock origin = { clock->origin + whole, exponent < 0 ? power : 1 };
  MgTime count = 0;

  if (exponent < 0)
    {
      count = (MgTime) floor (rest * power + SLACK);
      rest -= (double) count / power;
    }
  else
    {
      gint64 excess = origin.origin - divide_down (origin.origin, power) * power;

      origin.origin -= excess;
      rest += excess;
    }
  self->origin = mg_format_with_unit (mg_format_clock (&origin, count, -1).text,
                                      mg_time_format_get_own_unit (format));
  return rest;
}

gboolean
mg_ticks_need_origin (const MgTimeFormat *format, MgTime start, MgTime end)
{
  return fabs (mg_clock_to_units (&format->clock, start)) >
         MOST_SPANS * mg_clock_get_duration (&format->clock, end - start);
}

void
mg_ticks_for_time (MgTicks *self, const MgTimeFormat *format, MgTime start, MgTime end, double most)
{
  double span = mg_clock_get_duration (&format->clock, end - start);
  double from = mg_clock_to_units (&format->clock, start);
  Step step = choose_step (span / limit_count (most));
  int shift;

  *self = (MgTicks){ 0 };
  if (mg_ticks_need_origin (format, start, end))
    from = choose_origin (self, format, start, (int) ceil (log10 (span)));
  self->unit = mg_time_format_choose_unit (format, fmax (fabs (from), fabs (from + span)), &shift);

  for (guint i = 0; i < MG_MAX_TICKS; i++)
    {
      double time = (floor (from / step.size) + i) * step.size;

      add_tick (self, (time - from) / span,
                mg_format_fixed (time * pow (10, shift), time == 0 ? 0 : -step.exponent - shift));
    }
}
