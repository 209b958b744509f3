/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/paje/mg-paje-header.h"
#include "trace/mg-decimal.h"

/* Millions of lines come in a few dozen shapes: the same event, with blanks and quotes in the same
 * columns. So one line of each shape is split, and the others are read by its layout. */

/* A bit for each byte of a line, whose newline is in both masks. For a long line, its size, with
 * the top bit set, and a hash of the masks. */
typedef struct
{
  guint64 blanks;
  guint64 quotes;
} MgPajeShape;

/* The roles whose words are looked up for most lines. */
#define MG_PAJE_N_KEYED (MG_PAJE_VALUE + 1)

typedef struct
{
  MgPajeShape shape;
  guint64 number; /* the line's first bytes, to the end of the event's number */
  guint64 number_mask;

  MgPajeWord roles[MG_PAJE_N_ROLES];  /* absent ones are empty */
  guint64 key_masks[MG_PAJE_N_KEYED]; /* for words of up to eight bytes */
  guint32 n_whole_digits;             /* of the time, in the line that was split */
  guint8 has_long_key;
  guint8 action;
  guint16 n_kept;
  const MgPajeEvent *event;
  const MgPajeWord *kept; /* the first of the event's, as far as the line has them */
} MgPajeLayout;

#define MG_PAJE_LAYOUT_BITS 10
#define MG_PAJE_MAX_LAYOUTS (1 << (MG_PAJE_LAYOUT_BITS - 1))

/* Eight bytes of a mask hold this many bits from any one of the first byte. */
#define MG_PAJE_WINDOW_SIZE 57

/* For one thread. All zeros is an empty one. */
typedef struct
{
  MgPajeLayout slots[1 << MG_PAJE_LAYOUT_BITS];
  guint n_layouts;
  MgPajeWord kept[16 * MG_PAJE_MAX_LAYOUTS];
  guint n_kept;

  /* The layout of the last line that its shape does not tell. */
  MgPajeLayout spare;
  MgPajeWord spare_kept[MG_PAJE_MAX_WORDS];

  /* A bit for each byte of the chunk. */
  guint64 *blanks;
  guint64 *quotes;
  gsize n_masks;
} MgPajeLayouts;

void mg_paje_layouts_free (MgPajeLayouts *self);
void mg_paje_layouts_forget (MgPajeLayouts *self);

/* Takes in the text whose lines are to be looked up. */
void mg_paje_layouts_survey (MgPajeLayouts *self, const char *text, gsize size);

/* Lays out a line that fits @event. The result holds until the next call. */
const MgPajeLayout *mg_paje_layouts_add (MgPajeLayouts *self, MgPajeShape shape, const char *line,
                                         const MgPajeEvent *event, const MgPajeWords *words);

/* The masks from @offset to the end of the line or of a window. Returns the size up to the end of
 * the line, or 0 if that is further. */
static inline gsize
mg_paje_layouts_look (const MgPajeLayouts *self, gsize offset, MgPajeShape *shape)
{
  const guint64 window = (G_GUINT64_CONSTANT (1) << MG_PAJE_WINDOW_SIZE) - 1;
  guint64 blanks = mg_hash_load ((const char *) self->blanks + offset / 8) >> offset % 8 & window;
  guint64 quotes = mg_hash_load ((const char *) self->quotes + offset / 8) >> offset % 8 & window;
  guint64 newlines = blanks & quotes;
  guint64 line = newlines ^ (newlines - 1);

  *shape = (MgPajeShape){ blanks & line, quotes & line };
  return newlines != 0 ? __builtin_ctzll (newlines) + 1 : 0;
}

/* Returns the size of the line at @offset. */
static inline gsize
mg_paje_layouts_measure (const MgPajeLayouts *self, gsize offset, MgPajeShape *shape)
{
  gsize size = mg_paje_layouts_look (self, offset, shape);

  for (gsize before = MG_PAJE_WINDOW_SIZE; G_UNLIKELY (size == 0); before += MG_PAJE_WINDOW_SIZE)
    {
      MgPajeShape next;
      gsize rest = mg_paje_layouts_look (self, offset + before, &next);

      size = rest > 0 ? before + rest : 0;
      shape->quotes =
          mg_hash_mix (mg_hash_mix (shape->quotes, shape->blanks) ^ next.quotes, next.blanks);
      shape->blanks = size | G_GUINT64_CONSTANT (1) << 63;
    }
  return size;
}

/* The layout of @line, or else a free slot for it, which has no event. */
static inline MgPajeLayout *
mg_paje_layouts_find (MgPajeLayouts *self, MgPajeShape shape, const char *line)
{
  guint64 head = mg_hash_load (line);
  guint64 hash = (shape.blanks + shape.quotes + (head << 48)) * 0x9E3779B97F4A7C15;

  for (guint i = hash >> (64 - MG_PAJE_LAYOUT_BITS);; i = (i + 1) % G_N_ELEMENTS (self->slots))
    {
      MgPajeLayout *layout = &self->slots[i];

      if (G_LIKELY (layout->shape.blanks == shape.blanks && layout->shape.quotes == shape.quotes &&
                    layout->number == (head & layout->number_mask)) ||
          layout->event == NULL)
        return layout;
    }
}
