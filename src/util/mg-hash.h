/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* Both halves of a wide product, folded: every bit of the result depends on every bit of both. */
static inline guint64
mg_hash_mix (guint64 a, guint64 b)
{
  unsigned __int128 product =
      (unsigned __int128) (a ^ 0x9E3779B97F4A7C15) * (b ^ 0xC2B2AE3D27D4EB4F);

  return (guint64) product ^ (guint64) (product >> 64);
}

static inline guint64
mg_hash_load (const char *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return GUINT64_FROM_LE (word);
}

/* Quick on short keys and on whole files alike; no defence against chosen collisions. */
static inline guint64
mg_hash_bytes (const void *data, gsize size, guint64 seed)
{
  const char *bytes = data;
  guint64 hash = mg_hash_mix (seed, size);
  guint64 first = 0;
  guint64 last = 0;

  for (; size > 16; bytes += 16, size -= 16)
    hash = mg_hash_mix (mg_hash_load (bytes) ^ hash, mg_hash_load (bytes + 8)) + hash;

  if (size >= 8)
    {
      first = mg_hash_load (bytes);
      last = mg_hash_load (bytes + size - 8);
    }
  else
    {
      for (gsize i = 0; i < size; i++)
        first = first << 8 | (guchar) bytes[i];
    }

  return mg_hash_mix (mg_hash_mix (first ^ hash, last), hash);
}
