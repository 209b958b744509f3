/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-words.h"

/* Returns where the word ends. */
static gsize
take_word (const char *line, gsize start, MgPajeWord *word)
{
  gsize end = start + 1;

  if (line[start] != '"')
    {
      while ((guchar) line[end] > ' ')
        end++;
      *word = (MgPajeWord){ start, end - start };
      return end;
    }

  while (line[end] != '\n' && (line[end] != '"' || (guchar) line[end + 1] > ' '))
    end++;
  *word = (MgPajeWord){ start + 1, line[end] == '"' ? end - start - 1 : MG_PAJE_OPEN_QUOTE };
  return end + (line[end] == '"');
}

/* Takes a block's words from a mask of its blanks, up to one that is quoted or runs out of it. */
MG_BYTES_CLONES void
mg_paje_words_split (MgPajeWords *self, const char *line)
{
  guint n = 0;

  for (gsize block = 0;; n = MIN (n, MG_PAJE_MAX_WORDS + 1))
    {
      guint64 newlines = mg_bytes_equal (line + block, '\n');
      guint64 inked = ~mg_bytes_at_most (line + block, ' ') & (newlines ^ (newlines - 1));
      guint64 starts = inked & ~(inked << 1);
      guint64 quoted = starts & mg_bytes_equal (line + block, '"');
      guint64 ends = ~inked & inked << 1 & (quoted ^ (quoted - 1));

      for (; ends != 0; starts &= starts - 1, ends &= ends - 1)
        self->at[n++] = (MgPajeWord){ block + __builtin_ctzll (starts),
                                      __builtin_ctzll (ends) - __builtin_ctzll (starts) };

      if (starts == 0 && newlines != 0)
        {
          self->n = n;
          return;
        }
      block += starts != 0 ? __builtin_ctzll (starts) : MG_BYTES_WIDTH;
      if (quoted != 0 || starts == 1)
        block = take_word (line, block, &self->at[n++]);
    }
}
