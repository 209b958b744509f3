/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-decimal.h"

#include <string.h>

#define MAX_EXPONENT 10000

const gint64 mg_decimal_powers[MG_DECIMAL_DIGITS + 1] = {
  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
};

const MgDecimalVectors mg_decimal_vectors = {
  .last_bytes = { [16 ... 31] = 0xFF },
  .zeros = { [0 ... 15] = '0' },
  .past_nine = { [0 ... 15] = 127 - 9 },
  .tens = { [0 ... 7] = 10 << 8 | 1 },
  .hundreds = { [0 ... 3] = 1 << 16 | 100 },
  .ten_thousands = { [0 ... 3] = 1 << 16 | 10000 },
  .hundred_millions = { 100000000, 100000000 },
};

/* A run of digits. Its value is only right up to MG_DECIMAL_DIGITS of them. */
typedef struct
{
  const char *text;
  gssize length;
  guint64 value;
} Digits;

typedef struct
{
  gboolean negative;
  Digits whole;
  Digits fraction;
  gssize exponent;
} Numeral;

static inline const char *
read_digits (const char *p, const char *end, Digits *digits)
{
  guint64 value = 0;

  digits->text = p;
  for (; p < end && (guint) (*p - '0') < 10; p++)
    value = value * 10 + (*p - '0');
  digits->length = p - digits->text;
  digits->value = value;
  return p;
}

static inline const char *
read_sign (const char *p, const char *end, gboolean *negative)
{
  *negative = p < end && *p == '-';
  return p < end && (*p == '-' || *p == '+') ? p + 1 : p;
}

G_ALWAYS_INLINE static inline gboolean
read_numeral (const char *p, gsize length, Numeral *numeral)
{
  const char *end = p + length;

  *numeral = (Numeral){ 0 };
  p = read_digits (read_sign (p, end, &numeral->negative), end, &numeral->whole);
  if (p < end && (*p == '.' || *p == ','))
    p = read_digits (p + 1, end, &numeral->fraction);

  if (p < end && (*p == 'e' || *p == 'E'))
    {
      gboolean negative;
      Digits exponent;

      p = read_digits (read_sign (p + 1, end, &negative), end, &exponent);
      if (exponent.length == 0 || exponent.length > MG_DECIMAL_DIGITS)
        return FALSE;
      numeral->exponent = (gssize) MIN (exponent.value, MAX_EXPONENT) * (negative ? -1 : 1);
    }

  return p == end && numeral->whole.length + numeral->fraction.length > 0;
}

/* The digit at @index, counted from the first one written; zeros lie on either side. */
static int
get_digit (const Numeral *numeral, gssize index)
{
  gssize past_point = index - numeral->whole.length;

  if (index < 0 || past_point >= numeral->fraction.length)
    return 0;
  return (past_point < 0 ? numeral->whole.text[index] : numeral->fraction.text[past_point]) - '0';
}

static gboolean
shift_point (Numeral numeral, MgDecimal *decimal)
{
  gssize point = numeral.whole.length + numeral.exponent;

  *decimal = (MgDecimal){ 0 };
  for (gssize i = 0; i < point; i++)
    if (__builtin_mul_overflow (decimal->whole, 10, &decimal->whole) ||
        __builtin_add_overflow (decimal->whole, get_digit (&numeral, i), &decimal->whole))
      return FALSE;
  for (gssize i = point; i < point + MG_DECIMAL_DIGITS; i++)
    decimal->fraction = decimal->fraction * 10 + get_digit (&numeral, i);
  return TRUE;
}

gboolean
mg_decimal_parse (const char *text, gsize length, MgDecimal *decimal)
{
  Numeral numeral;

  if (!read_numeral (text, length, &numeral))
    return FALSE;

  if (numeral.exponent == 0 && numeral.whole.length <= MG_DECIMAL_DIGITS &&
      numeral.fraction.length <= MG_DECIMAL_DIGITS)
    {
      decimal->whole = numeral.whole.value;
      decimal->fraction =
          numeral.fraction.value * mg_decimal_powers[MG_DECIMAL_DIGITS - numeral.fraction.length];
    }
  else if (!shift_point (numeral, decimal))
    {
      return FALSE;
    }

  if (numeral.negative)
    {
      decimal->whole = -decimal->whole - (decimal->fraction > 0);
      decimal->fraction = (MG_DECIMAL_ONE - decimal->fraction) % MG_DECIMAL_ONE;
    }
  return TRUE;
}

gboolean
mg_decimal_parse_double (const char *text, gsize length, double *number)
{
  g_autofree char *copy = NULL;
  Numeral numeral;
  char *end;

  if (read_numeral (text, length, &numeral) && numeral.exponent == 0 &&
      numeral.whole.length + numeral.fraction.length <= MG_DECIMAL_DIGITS)
    {
      gint64 scale = mg_decimal_powers[numeral.fraction.length];
      gint64 digits = numeral.whole.value * scale + numeral.fraction.value;

      if (numeral.fraction.value == 0)
        {
          digits = numeral.whole.value;
          scale = 1;
        }
      if (digits < mg_decimal_powers[MG_DECIMAL_EXACT_DIGITS])
        {
          *number = mg_decimal_divide (digits, scale, numeral.negative);
          return TRUE;
        }
    }

  copy = g_strdelimit (g_strndup (text, length), ",", '.');
  *number = g_ascii_strtod (copy, &end);
  return length > 0 && end == copy + length;
}
