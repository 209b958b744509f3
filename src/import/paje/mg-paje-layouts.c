/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-layouts.h"

void
mg_paje_layouts_free (MgPajeLayouts *self)
{
  g_free (self->blanks);
  g_free (self->quotes);
  g_free (self);
}

void
mg_paje_layouts_forget (MgPajeLayouts *self)
{
  if (self->n_layouts > 0)
    memset (self->slots, 0, sizeof self->slots);
  self->n_layouts = self->n_kept = 0;
}

MG_BYTES_CLONES void
mg_paje_layouts_survey (MgPajeLayouts *self, const char *text, gsize size)
{
  gsize n = size / MG_BYTES_WIDTH + 1;
  guint64 *blanks, *quotes;

  if (n >= self->n_masks)
    {
      self->n_masks = 2 * n;
      self->blanks = g_renew (guint64, self->blanks, self->n_masks);
      self->quotes = g_renew (guint64, self->quotes, self->n_masks);
    }

  blanks = self->blanks;
  quotes = self->quotes;
  for (gsize i = 0; i < n; i++, text += MG_BYTES_WIDTH)
    {
      guint64 marks = mg_bytes_equal (text, '"') | mg_bytes_equal (text, '\n');

      blanks[i] = GUINT64_TO_LE (mg_bytes_at_most (text, ' '));
      quotes[i] = GUINT64_TO_LE (marks);
    }
  blanks[n] = quotes[n] = 0;
}

const MgPajeLayout *
mg_paje_layouts_add (MgPajeLayouts *self, MgPajeShape shape, const char *line,
                     const MgPajeEvent *event, const MgPajeWords *words)
{
  gsize number_end = words->at[0].offset + words->at[0].length;
  MgPajeLayout *layout = &self->spare;
  MgPajeWord *kept = self->spare_kept;
  MgPajeWord time;

  /* What follows the last field has to be a comment, which a shape does not tell. */
  if (number_end <= 8 && words->n <= event->n_words)
    {
      if (self->n_layouts == MG_PAJE_MAX_LAYOUTS ||
          self->n_kept + event->n_kept > G_N_ELEMENTS (self->kept))
        mg_paje_layouts_forget (self);
      layout = mg_paje_layouts_find (self, shape, line);
      layout->shape = shape;
      layout->number_mask = mg_paje_mask_bytes (number_end);
      layout->number = mg_hash_load (line) & layout->number_mask;
      kept = self->kept + self->n_kept;
      self->n_kept += event->n_kept;
      self->n_layouts++;
    }

  layout->event = event;
  layout->action = event->action;
  layout->has_long_key = FALSE;
  mg_paje_event_cast_words (event, words, layout->roles);
  for (guint role = 0; role < MG_PAJE_N_KEYED; role++)
    {
      layout->key_masks[role] = mg_paje_mask_bytes (layout->roles[role].length);
      layout->has_long_key |= layout->roles[role].length > 8;
    }

  time = layout->roles[MG_PAJE_TIME];
  layout->n_whole_digits = mg_decimal_find_point (line + time.offset, time.length);

  layout->kept = kept;
  for (layout->n_kept = 0;
       layout->n_kept < event->n_kept && event->kept[layout->n_kept].word < words->n;
       layout->n_kept++)
    *kept++ = words->at[event->kept[layout->n_kept].word];
  return layout;
}
