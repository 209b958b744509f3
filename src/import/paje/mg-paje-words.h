/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-bytes.h"
#include "util/mg-hash.h"

typedef struct
{
  guint32 offset; /* in its line */
  guint32 length;
} MgPajeWord;

/* The length of a word whose quote is never closed. */
#define MG_PAJE_OPEN_QUOTE G_MAXUINT32

#define MG_PAJE_MAX_WORDS 256

typedef struct
{
  guint n; /* past MG_PAJE_MAX_WORDS + 1, some are left out */
  MgPajeWord at[MG_PAJE_MAX_WORDS + MG_BYTES_WIDTH];
} MgPajeWords;

/* Words are parted by blanks, which are all bytes up to the space. A quote opens a word, and the
 * first one before a blank closes it; any other is text. The line ends in a newline, and
 * MG_BYTES_WIDTH more bytes can be read. */
void mg_paje_words_split (MgPajeWords *self, const char *line);

/* Keeps the first @n of eight bytes. */
static inline guint64
mg_paje_mask_bytes (gsize n)
{
  return n < 8 ? (G_GUINT64_CONSTANT (1) << 8 * n) - 1 : G_MAXUINT64;
}

/* Stands for a word: its own bytes when they fit, or else their hash. Among a million long names,
 * the odds that two share one are 1 in 30 million. Eight bytes can be read whatever its length. */
G_ALWAYS_INLINE static inline guint64
mg_paje_word_get_key (const char *line, MgPajeWord word)
{
  if (word.length <= 8)
    return mg_hash_load (line + word.offset) & mg_paje_mask_bytes (word.length);
  return mg_hash_bytes (line + word.offset, word.length, 0);
}
