/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-bytes.h"
#include "util/mg-hash.h"

/* Walks the words of one line by bit masks of its blanks, with no branch for each byte. The line
 * ends in a newline, and MG_BYTES_WIDTH more bytes can be read. */
typedef struct
{
  const char *block;
  guint32 edges; /* where the words still to come start and end, within the block */
  guint32 newlines;
} MgPajeWords;

typedef struct
{
  const char *text;
  gsize length;
} MgPajeWord;

/* The length of a word whose quote is never closed. */
#define MG_PAJE_OPEN_QUOTE G_MAXUINT32

static inline MgPajeWords
mg_paje_words_start (const char *block)
{
  guint32 newlines = mg_bytes_equal (block, '\n');
  guint32 blanks = mg_bytes_at_most (block, ' ');

  return (MgPajeWords){ block, (blanks ^ (blanks << 1 | 1)) & (newlines ^ (newlines - 1)),
                        newlines };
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
  for (;;)
    {
      guint32 ends = self->edges & (self->edges - 1);
      const char *start;

      if (G_UNLIKELY (self->edges == 0))
        {
          if (self->newlines != 0)
            return FALSE;
          *self = mg_paje_words_start (self->block + MG_BYTES_WIDTH);
          continue;
        }

      start = self->block + __builtin_ctz (self->edges);
      if (G_LIKELY (ends != 0 && *start != '"'))
        {
          *word = (MgPajeWord){ start, self->block + __builtin_ctz (ends) - start };
          self->edges = ends & (ends - 1);
          return TRUE;
        }

      if (start == self->block || *start == '"')
        {
          *word = mg_paje_words_take_slowly (start, &start);
          *self = mg_paje_words_start (start);
          return TRUE;
        }
      /* The word runs out of the block: start one at the word. */
      *self = mg_paje_words_start (start);
    }
}

/* Where the next line starts. */
static inline const char *
mg_paje_words_skip_line (const MgPajeWords *self)
{
  if (G_LIKELY (self->newlines != 0))
    return self->block + __builtin_ctz (self->newlines) + 1;
  return (const char *) rawmemchr (self->block, '\n') + 1;
}

/* The bytes of a word of up to eight, as a number. Eight can be read whatever its length. */
static inline guint64
mg_paje_word_pack (MgPajeWord word)
{
  static const char keep[16] = { -1, -1, -1, -1, -1, -1, -1, -1 };

  return mg_hash_load (word.text) & mg_hash_load (keep + 8 - word.length);
}
