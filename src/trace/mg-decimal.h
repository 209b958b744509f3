/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-bytes.h"
#include "util/mg-hash.h"

#define MG_DECIMAL_DIGITS 18
#define MG_DECIMAL_ONE G_GINT64_CONSTANT (1000000000000000000)

/* A time as text gives it, with more digits than a double holds: whole + fraction / ONE. */
typedef struct
{
  gint64 whole;
  gint64 fraction; /* from 0 to MG_DECIMAL_ONE - 1, for negative numbers too */
} MgDecimal;

/* Both read all of @text, with a decimal point or comma and any exponent, in every locale. */
gboolean mg_decimal_parse (const char *text, gsize length, MgDecimal *decimal);
gboolean mg_decimal_parse_double (const char *text, gsize length, double *number);

/* The number that eight digits make; each byte holds one, from 0 to 9, the first byte highest. */
static inline guint64
mg_decimal_join_digits (guint64 digits)
{
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (digits * (G_GUINT64_CONSTANT (10000) << 32 | 1)) >> 32;
}

/* As mg_decimal_parse(), where MG_BYTES_WIDTH bytes can be read at @text whatever its length. The
 * usual form, up to 8 digits, a point and up to 16 more, is read with no loop. */
G_ALWAYS_INLINE static inline gboolean
mg_decimal_parse_padded (const char *text, gsize length, MgDecimal *decimal)
{
  static const char keep[32] = { 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15 };
  guint64 others = ~(guint64) mg_bytes_between (text, '0', '9');
  gsize point = __builtin_ctzll (others);
  gsize n_decimals = length - point - 1;
  const char *decimals = text + point + 1;

  if (point - 1 >= 8 || n_decimals > 16 || text[point] != '.' ||
      (gsize) __builtin_ctzll (others & (others - 1)) != length)
    return mg_decimal_parse (text, length, decimal);

  decimal->whole =
      mg_decimal_join_digits ((mg_hash_load (text) & mg_hash_load (keep)) << (64 - 8 * point));
  decimal->fraction =
      mg_decimal_join_digits (mg_hash_load (decimals) & mg_hash_load (keep + 16 - n_decimals)) *
          10000000000 +
      mg_decimal_join_digits (mg_hash_load (decimals + 8) & mg_hash_load (keep + 24 - n_decimals)) *
          100;
  return TRUE;
}
