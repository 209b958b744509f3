/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-bytes.h"
#include "util/mg-hash.h"

/* Walks the words of one line by bit masks of its blanks, with no branch for each byte. The line
 * ends in a newline, and MG_BYTES_WIDTH more bytes can be read. */
typedef struct
{
  const char *block;
  guint32 edges; /* where the block's whole, unquoted words that are still to come start and end */
  const char *rest; /* of the line after those: its newline, when there is no more */
} MgPajeWords;

typedef struct
{
  const char *text;
  gsize length;
} MgPajeWord;

/* The length of a word whose quote is never closed. */
#define MG_PAJE_OPEN_QUOTE G_MAXUINT32

G_ALWAYS_INLINE static inline MgPajeWords
mg_paje_words_start (const char *block)
{
  guint32 newlines = mg_bytes_equal (block, '\n');
  guint32 stops = newlines | mg_bytes_equal (block, '"');
  guint32 blanks = mg_bytes_at_most (block, ' ');
  guint32 before_stop = stops ^ (stops - 1);
  guint32 edges = (blanks ^ (blanks << 1 | 1)) & before_stop;
  int last_start;

  if (G_LIKELY (newlines & before_stop))
    return (MgPajeWords){ block, edges, block + __builtin_ctz (newlines) };
  if (stops == 0 && blanks >> (MG_BYTES_WIDTH - 1))
    return (MgPajeWords){ block, edges, block + MG_BYTES_WIDTH };

  /* The last word holds a quote, or runs out of the block. */
  last_start = g_bit_storage (edges) - 1;
  return (MgPajeWords){ block, edges ^ 1U << last_start, block + last_start };
}

/* A quote opens a word, and the first one before a blank closes it. Any other is text. */
static inline MgPajeWord
mg_paje_words_take_slowly (const char *start, const char **after)
{
  const char *end = start + 1;

  if (*start != '"')
    {
      while ((guchar) *end > ' ')
        end++;
      *after = end;
      return (MgPajeWord){ start, end - start };
    }

  while (*end != '\n' && (*end != '"' || (guchar) end[1] > ' '))
    end++;
  *after = end + (*end == '"');
  return (MgPajeWord){ start + 1, *end == '"' ? (gsize) (end - start - 1) : MG_PAJE_OPEN_QUOTE };
}

G_ALWAYS_INLINE static inline gboolean
mg_paje_words_next (MgPajeWords *self, MgPajeWord *word)
{
  guint32 ends;

  while (G_UNLIKELY (self->edges == 0))
    {
      if (*self->rest == '\n')
        return FALSE;
      if (*self->rest == '"' || self->rest == self->block)
        {
          *word = mg_paje_words_take_slowly (self->rest, &self->rest);
          return TRUE;
        }
      *self = mg_paje_words_start (self->rest);
    }

  ends = self->edges & (self->edges - 1);
  *word = (MgPajeWord){ self->block + (guint) __builtin_ctz (self->edges),
                        (guint) (__builtin_ctz (ends) - __builtin_ctz (self->edges)) };
  self->edges = ends & (ends - 1);
  return TRUE;
}

/* Where the next line starts. */
static inline const char *
mg_paje_words_skip_line (const MgPajeWords *self)
{
  return 1 + (G_LIKELY (*self->rest == '\n') ? self->rest
                                             : (const char *) rawmemchr (self->rest, '\n'));
}

/* The bytes of a word of up to eight, as a number. Eight can be read whatever its length. */
static inline guint64
mg_paje_word_pack (MgPajeWord word)
{
  static const guint64 masks[] = { 0,          0xFF,         0xFFFF,         0xFFFFFF,
                                   0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF,
                                   G_MAXUINT64 };

  return mg_hash_load (word.text) & masks[word.length];
}
