/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-format.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>

#define N_TIME_UNITS 4
#define MOST_DECIMALS 15

static const char *const unit_names[N_TIME_UNITS] = { "s", "ms", "us", "ns" };
static const char *const unit_symbols[N_TIME_UNITS] = { "s", "ms", "µs", "ns" };

MgTimeFormat
mg_time_format_make (const MgClock *clock, const char *unit)
{
  MgTimeFormat self = { .clock = *clock, .has_unit = clock->in_seconds };

  for (int i = 0; i < N_TIME_UNITS; i++)
    if (g_strcmp0 (unit, unit_names[i]) == 0)
      {
        self.has_unit = TRUE;
        self.is_fixed = clock->in_seconds;
        self.fixed_exponent = -3 * i;
        self.exponent = clock->in_seconds ? 0 : -3 * i;
      }
  return self;
}

static int
get_thousands (double magnitude)
{
  /* The slack keeps 999.9, which rounds up, from being written with four digits. */
  return magnitude > 0 && isfinite (magnitude) ? (int) floor (log10 (magnitude * 1.0005) / 3) : 0;
}

const char *
mg_time_format_choose_unit (const MgTimeFormat *self, double magnitude, int *shift)
{
  int index = -get_thousands (magnitude * pow (10, self->exponent));

  if (!self->has_unit)
    {
      static const char *const powers[] = { NULL, NULL, "×10⁻⁶", "×10⁻⁹", "×10⁻¹²" };

      /* Nobody can count that many zeros. */
      index = magnitude < 1e-4 ? CLAMP (index, 0, 4) : 0;
      *shift = 3 * index;
      return powers[index];
    }
  index = self->is_fixed ? -self->fixed_exponent / 3 : CLAMP (index, 0, N_TIME_UNITS - 1);
  *shift = self->exponent + 3 * index;
  return unit_symbols[index];
}

const char *
mg_time_format_get_own_unit (const MgTimeFormat *self)
{
  return self->has_unit ? unit_symbols[-self->exponent / 3] : NULL;
}

MgPhrase
mg_phrase_printf (const char *format, ...)
{
  MgPhrase phrase;
  const char *end;
  va_list arguments;

  va_start (arguments, format);
  g_vsnprintf (phrase.text, sizeof phrase.text, format, arguments);
  va_end (arguments);
  g_utf8_validate (phrase.text, -1, &end);
  phrase.text[end - phrase.text] = '\0';
  return phrase;
}

MgPhrase
mg_format_with_unit (const char *number, const char *unit)
{
  if (unit == NULL || *unit == '\0')
    return mg_phrase_printf ("%s", number);
  return mg_phrase_printf ("%s\u00A0%s", number, unit);
}

/* Models keep their units untranslated, since they are saved with them. */
static const char *
translate_unit (const char *unit)
{
  return unit != NULL ? g_dpgettext2 (NULL, "unit", unit) : "";
}

MgPhrase
mg_format_title (const char *name, const char *unit)
{
  if (unit == NULL)
    return mg_phrase_printf ("%s", name);
  /* Translators: the title of an axis and its unit, such as "Time (ms)". */
  return mg_phrase_printf (C_ ("axis", "%s (%s)"), name, translate_unit (unit));
}

MgPhrase
mg_format_rest (guint n_left_out)
{
  return mg_phrase_printf (ngettext ("and %s more", "and %s more", n_left_out),
                           mg_format_count (n_left_out).text);
}

MgPhrase
mg_format_fixed (double number, int decimals)
{
  decimals = CLAMP (decimals, 0, MOST_DECIMALS);
  return mg_phrase_printf ("%s%'.*f", number * pow (10, decimals) <= -0.5 ? "−" : "", decimals,
                           fabs (number));
}

MgPhrase
mg_format_count (guint64 count)
{
  return mg_format_fixed (count, 0);
}

MgPhrase
mg_format_number (double number)
{
  double size = fabs (number);
  int decimals;

  if (size == 0)
    return mg_format_fixed (0, 0);
  if (!(size >= 1e-6 && size < 1e15))
    return mg_phrase_printf ("%s%.3g", number < 0 ? "−" : "", size);
  decimals = 2 - (int) floor (log10 (size));
  while (decimals > 0 && llround (size * pow (10, decimals)) % 10 == 0)
    decimals--;
  return mg_format_fixed (number, decimals);
}

const char *
mg_format_choose_prefix (double magnitude, int *shift)
{
  static const char *const prefixes[] = { "p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E" };
  int thousands = magnitude >= 1e-3 && magnitude < 1e4 ? 0 : get_thousands (magnitude);

  if (thousands < -4 || thousands > 6)
    thousands = 0;
  *shift = -3 * thousands;
  return prefixes[thousands + 4];
}

MgPhrase
mg_format_amount (double amount, const char *unit)
{
  int shift;
  const char *prefix = mg_format_choose_prefix (fabs (amount), &shift);

  return mg_format_with_unit (mg_format_number (amount * pow (10, shift)).text,
                              mg_phrase_printf ("%s%s", prefix, translate_unit (unit)).text);
}

static MgPhrase
add_percent_sign (MgPhrase number)
{
  /* Translators: a percentage; %s is the number, and %% the percent sign. */
  return mg_phrase_printf (_ ("%s%%"), number.text);
}

MgPhrase
mg_format_percent_fixed (double share, int decimals)
{
  return add_percent_sign (mg_format_fixed (100 * share, decimals));
}

MgPhrase
mg_format_percent (double share)
{
  double percent = 100 * share;
  MgPhrase number = mg_format_fixed (percent, 0);

  if (percent > 0 && percent < 0.05)
    number = mg_phrase_printf ("<\u00A0%s", mg_format_fixed (0.1, 1).text);
  else if (percent >= 99.95 && percent < 100 - 1e-7)
    number = mg_phrase_printf (">\u00A0%s", mg_format_fixed (99.9, 1).text);
  else if ((percent > 0 && percent < 9.95) || (percent >= 99.5 && percent < 99.95))
    number = mg_format_number (round (percent * 10) / 10);
  return add_percent_sign (number);
}

MgPhrase
mg_format_duration (const MgTimeFormat *format, double duration)
{
  int shift;
  const char *unit = mg_time_format_choose_unit (format, fabs (duration), &shift);

  return mg_format_with_unit (mg_format_number (duration * pow (10, shift)).text, unit);
}

MgPhrase
mg_format_clock (const MgClock *clock, MgTime time, int decimals)
{
  char buffer[MG_CLOCK_BUFFER_SIZE];
  g_autoptr (GString) text = g_string_new (mg_clock_format (clock, time, decimals, buffer));

  g_string_replace (text, ".", nl_langinfo (RADIXCHAR), 1);
  g_string_replace (text, "-", "−", 1);
  return mg_phrase_printf ("%s", text->str);
}

/* Writes @time in the unit that suits @largest, which it returns. */
static const char *
write_time (const MgTimeFormat *format, MgTime time, double largest, double precision,
            MgPhrase *number)
{
  const MgClock *clock = &format->clock;
  double step = mg_clock_get_duration (clock, fmax (precision, 1));
  int decimals = (int) ceil (-log10 (step) - 1e-9);
  int shift;
  const char *unit = mg_time_format_choose_unit (format, largest, &shift);

  if (largest / step < 1e14)
    {
      *number =
          mg_format_fixed (mg_clock_to_units (clock, time) * pow (10, shift), decimals - shift);
      return unit;
    }
  /* A double has too few digits, so the clock writes it, in its own unit. */
  *number = mg_format_clock (clock, time, CLAMP (decimals, 0, MOST_DECIMALS));
  return mg_time_format_get_own_unit (format);
}

MgPhrase
mg_format_time (const MgTimeFormat *format, MgTime time, double precision)
{
  MgPhrase number;
  const char *unit = write_time (format, time, fabs (mg_clock_to_units (&format->clock, time)),
                                 precision, &number);

  return mg_format_with_unit (number.text, unit);
}

MgPhrase
mg_format_span_to (const MgTimeFormat *format, MgTime start, MgTime end, double precision)
{
  double largest = fmax (fabs (mg_clock_to_units (&format->clock, start)),
                         fabs (mg_clock_to_units (&format->clock, end)));
  MgPhrase from, to;
  const char *unit = write_time (format, start, largest, precision, &from);

  write_time (format, end, largest, precision, &to);
  /* Translators: a span of time, such as "4.0 to 6.0 s". */
  return mg_phrase_printf (_ ("%s to %s"), from.text, mg_format_with_unit (to.text, unit).text);
}

MgPhrase
mg_format_span (const MgTimeFormat *format, MgTime start, MgTime end)
{
  return mg_format_span_to (format, start, end, (double) (end - start) / 100);
}
