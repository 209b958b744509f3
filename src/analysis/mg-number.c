/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-number.h"

#include <math.h>
#include <string.h>

#define N_DIGITS 15

static const double powers_of_ten[] = {
  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

char *
mg_number_write_count (char *buffer, guint64 count)
{
  char digits[20];
  char *first = digits + sizeof digits;

  do
    *--first = '0' + count % 10;
  while ((count /= 10) != 0);
  return mempcpy (buffer, first, digits + sizeof digits - first);
}

/* Writes @digits / 10^@decimals. */
static char *
write_decimal (char *buffer, guint64 digits, int decimals)
{
  char text[MG_NUMBER_BUFFER_SIZE];
  int length;

  for (; decimals >= 4 && digits % 10000 == 0; decimals -= 4)
    digits /= 10000;
  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;
  length = mg_number_write_count (text, digits) - text;

  if (length > decimals)
    buffer = mempcpy (buffer, text, length - decimals);
  else
    *buffer++ = '0';
  if (decimals == 0)
    return buffer;

  *buffer++ = '.';
  for (; decimals > length; decimals--)
    *buffer++ = '0';
  return mempcpy (buffer, text + length - decimals, decimals);
}

char *
mg_number_write (char *buffer, double number)
{
  double size = fabs (number);
  int decimals;

  if (size == 0)
    return mg_number_write_count (buffer, 0);
  /* Beyond this range, the power of ten that it takes is not exact. */
  if (!(size >= 1e-8 && size < 1e15))
    return buffer + strlen (g_ascii_formatd (buffer, MG_NUMBER_BUFFER_SIZE, "%.15g", number));

  /* A power of two is worth less than 0.302 digits, so this is never too many decimals. */
  decimals = MAX (0, N_DIGITS - 2 - (int) ((ilogb (size) + 1) * 0.302));
  while (decimals + 1 < (int) G_N_ELEMENTS (powers_of_ten) &&
         size * powers_of_ten[decimals] < powers_of_ten[N_DIGITS - 1])
    decimals++;
  if (number < 0)
    *buffer++ = '-';
  return write_decimal (buffer, llrint (size * powers_of_ten[decimals]), decimals);
}

char *
mg_number_dup_exact (double number)
{
  char text[MG_NUMBER_BUFFER_SIZE];

  *mg_number_write (text, number) = '\0';
  if (g_ascii_strtod (text, NULL) != number)
    g_ascii_dtostr (text, sizeof text, number);
  return g_strdup (text);
}

gboolean
mg_number_parse (const char *text, double *number)
{
  g_autofree char *pointed = g_strdelimit (g_strdup (text), ",", '.');
  char *end;

  *number = g_ascii_strtod (pointed, &end);
  return end != pointed && *end == '\0' && isfinite (*number);
}
