/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* For a hot function: builds it a second time with the bit and vector instructions of newer
 * processors, and picks one when the program starts. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define MG_BYTES_CLONES __attribute__ ((target_clones ("arch=x86-64-v3", "default")))
#else
#define MG_BYTES_CLONES
#endif

/* Each function tests this many bytes at once, and gives a bit for each, the first byte lowest. */
#define MG_BYTES_WIDTH 64

/* Tells the bytes from @low to @high, as unsigned numbers. */
G_ALWAYS_INLINE static inline guint64
mg_bytes_between (const char *bytes, guint8 low, guint8 high)
{
  guint64 mask = 0;

#ifdef __SSE2__
#pragma GCC unroll 4
  for (int i = 0; i < MG_BYTES_WIDTH; i += 16)
    {
      __m128i block = _mm_loadu_si128 ((const __m128i *) (bytes + i));
      __m128i clamped = _mm_set1_epi8 (low);

      if (low != high)
        clamped =
            _mm_min_epu8 (low > 0 ? _mm_max_epu8 (block, clamped) : block, _mm_set1_epi8 (high));
      mask |= (guint64) _mm_movemask_epi8 (_mm_cmpeq_epi8 (block, clamped)) << i;
    }
#else
  for (int i = 0; i < MG_BYTES_WIDTH; i++)
    mask |= (guint64) ((guint8) bytes[i] >= low && (guint8) bytes[i] <= high) << i;
#endif

  return mask;
}

G_ALWAYS_INLINE static inline guint64
mg_bytes_equal (const char *bytes, char byte)
{
  return mg_bytes_between (bytes, byte, byte);
}

G_ALWAYS_INLINE static inline guint64
mg_bytes_at_most (const char *bytes, guint8 limit)
{
  return mg_bytes_between (bytes, 0, limit);
}
