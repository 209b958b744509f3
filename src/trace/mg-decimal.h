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

extern const gint64 mg_decimal_powers[MG_DECIMAL_DIGITS + 1];

/* Up to this many digits, one division rounds as strtod() does, at a tenth of the cost. */
#define MG_DECIMAL_EXACT_DIGITS 15

static inline double
mg_decimal_divide (gint64 digits, gint64 scale, gboolean negative)
{
  return (double) (negative ? -digits : digits) / scale;
}

/* The functions below read up to this many bytes on either side of their text. */
#define MG_DECIMAL_PADDING 16

/* Where the point is, if it is among the first 16 bytes; or else the length. */
static inline gsize
mg_decimal_find_point (const char *text, gsize length)
{
#ifdef __SSE2__
  guint points = _mm_movemask_epi8 (
      _mm_cmpeq_epi8 (_mm_loadu_si128 ((const __m128i *) text), _mm_set1_epi8 ('.')));

  if (points != 0)
    return MIN ((gsize) __builtin_ctz (points), length);
#endif
  return length;
}

typedef struct
{
  guint64 whole;
  guint64 decimals;
  gsize n_decimals;
} MgPlainDecimal;

/* Read from memory, since compilers would rebuild them for each number. */
typedef struct
{
  _Alignas(16) guint8 last_bytes[32];
  guint8 zeros[16];
  guint8 past_nine[16];
  guint16 tens[8];
  guint32 hundreds[4];
  guint32 ten_thousands[4];
  guint64 hundred_millions[2];
} MgDecimalVectors;

extern const MgDecimalVectors mg_decimal_vectors;

/* Reads the usual form with no loop: @n_whole digits, then perhaps a point and more, up to 16 on
 * each side. FALSE for any other text. */
G_ALWAYS_INLINE static inline gboolean
mg_decimal_read_plain (const char *text, gsize length, gsize n_whole, MgPlainDecimal *plain)
{
#ifdef __SSE2__
#define VECTOR(name) _mm_load_si128 ((const __m128i *) mg_decimal_vectors.name)
  gsize counts[] = { n_whole, length - n_whole - (n_whole < length) };
  const char *ends[] = { text + n_whole, text + length };
  __m128i digits[2], fours[2], eights, numbers;

  if (G_UNLIKELY (n_whole - 1 >= 16 || counts[1] > 16 || (*ends[0] != '.' && n_whole < length)))
    return FALSE;

#pragma GCC unroll 2
  for (int i = 0; i < 2; i++)
    {
      digits[i] = _mm_and_si128 (
          _mm_xor_si128 (_mm_loadu_si128 ((const __m128i *) ends[i] - 1), VECTOR (zeros)),
          _mm_loadu_si128 ((const __m128i *) (mg_decimal_vectors.last_bytes + counts[i])));
      fours[i] = _mm_madd_epi16 (_mm_srli_epi16 (_mm_mullo_epi16 (digits[i], VECTOR (tens)), 8),
                                 VECTOR (hundreds));
    }
  eights = _mm_madd_epi16 (_mm_packs_epi32 (fours[0], fours[1]), VECTOR (ten_thousands));
  numbers = _mm_add_epi64 (_mm_mul_epu32 (eights, VECTOR (hundred_millions)),
                           _mm_srli_epi64 (eights, 32));

  *plain = (MgPlainDecimal){ numbers[0], numbers[1], counts[1] };
  return _mm_movemask_epi8 (
             _mm_adds_epu8 (_mm_max_epu8 (digits[0], digits[1]), VECTOR (past_nine))) == 0;
#undef VECTOR
#else
  return FALSE;
#endif
}

/* As mg_decimal_parse(), and quick if the point is at @n_whole, which is at most @length. */
G_ALWAYS_INLINE static inline gboolean
mg_decimal_parse_like (const char *text, gsize length, gsize n_whole, MgDecimal *decimal)
{
  MgPlainDecimal plain;

  if (G_UNLIKELY (!mg_decimal_read_plain (text, length, n_whole, &plain)))
    return mg_decimal_parse (text, length, decimal);
  decimal->whole = plain.whole;
  decimal->fraction = plain.decimals * mg_decimal_powers[MG_DECIMAL_DIGITS - plain.n_decimals];
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
mg_decimal_parse_padded (const char *text, gsize length, MgDecimal *decimal)
{
  return mg_decimal_parse_like (text, length, mg_decimal_find_point (text, length), decimal);
}

G_ALWAYS_INLINE static inline gboolean
mg_decimal_parse_double_padded (const char *text, gsize length, double *number)
{
  gboolean negative = length > 0 && text[0] == '-';
  const char *digits = text + negative;
  gsize n = length - negative;
  MgPlainDecimal plain;
  gint64 scale;

  if (G_UNLIKELY (!mg_decimal_read_plain (digits, n, mg_decimal_find_point (digits, n), &plain) ||
                  (plain.decimals > 0 && n > MG_DECIMAL_EXACT_DIGITS + 1)))
    return mg_decimal_parse_double (text, length, number);

  scale = plain.decimals > 0 ? mg_decimal_powers[plain.n_decimals] : 1;
  *number = mg_decimal_divide (plain.whole * scale + plain.decimals, scale, negative);
  return TRUE;
}
