/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-scanner.h"

/* Copying this much is quicker than copying less. */
#define SHORT_FIELD_SIZE 32

G_STATIC_ASSERT (MG_CHUNK_PADDING >= MAX (MG_BYTES_WIDTH, MG_DECIMAL_PADDING));

MgPajeScan *
mg_paje_scan_new (void)
{
  MgPajeScan *self = g_new0 (MgPajeScan, 1);

  self->layouts = g_new0 (MgPajeLayouts, 1);
  return self;
}

void
mg_paje_scan_free (MgPajeScan *self)
{
  mg_paje_layouts_free (self->layouts);
  g_free (self->records);
  g_free (self->extras);
  g_free (self->fields);
  g_free (self);
}

static gboolean
stop_at (MgPajeScan *self, MgPajeStop stop, const MgPajeEvent *event, const char *line,
         MgPajeWord word)
{
  self->stop = stop;
  self->stop_event = event;
  self->stop_text = line + word.offset;
  self->stop_length = word.length != MG_PAJE_OPEN_QUOTE ? word.length : 0;
  return FALSE;
}

/* Where lines end in a carriage return alone, what looks like one comment hides the rest. */
static gboolean
is_comment (const char *text)
{
  const char *end = text + strcspn (text, "\r\n");

  return text[0] == '#' && (*end != '\r' || end[strspn (end, "\r \t")] == '\n');
}

static gboolean
check_words (MgPajeScan *self, const MgPajeEvent *event, const char *line, const MgPajeWords *words)
{
  MgPajeWord last = words->at[MIN (words->n - 1, event->n_words)];

  if (words->n > event->n_words)
    return line[last.offset] == '#' || event->action == MG_PAJE_UNKNOWN ||
           stop_at (self, MG_PAJE_STOP_MANY_FIELDS, event, line, last);
  if (last.length == MG_PAJE_OPEN_QUOTE)
    return stop_at (self, MG_PAJE_STOP_OPEN_QUOTE, event, line, last);
  return words->n >= event->n_needed || stop_at (self, MG_PAJE_STOP_FEW_FIELDS, event, line, last);
}

/* For a line of a new shape. NULL if the scan has to stop at it. */
G_NO_INLINE static const MgPajeLayout *
lay_out (MgPajeScan *self, const MgPajeHeader *header, MgPajeShape shape, const char *line)
{
  static const MgPajeLayout nothing = { .action = MG_PAJE_NOTHING };
  const MgPajeEvent *event;
  MgPajeWords words;

  mg_paje_words_split (&words, line);
  event = mg_paje_header_find_event (header, line, &words);
  if (event != NULL)
    return check_words (self, event, line, &words)
               ? mg_paje_layouts_add (self->layouts, shape, line, event, &words)
               : NULL;

  if (words.n == 0 || is_comment (line + words.at[0].offset))
    return &nothing;
  stop_at (self, line[words.at[0].offset] == '%' ? MG_PAJE_STOP_HEADER : MG_PAJE_STOP_UNKNOWN_EVENT,
           NULL, line, words.at[0]);
  return NULL;
}

G_NO_INLINE static guint32
keep_fields (MgPajeScan *self, const MgPajeLayout *layout, const char *line, gsize line_size)
{
  gsize start = self->fields_size;
  gsize needed = start + line_size + (layout->n_kept + 1) * MG_FIELD_FRAME_SIZE + SHORT_FIELD_SIZE;
  char *field;

  if (G_UNLIKELY (needed > self->fields_capacity))
    {
      self->fields_capacity = 2 * needed;
      self->fields = g_realloc (self->fields, self->fields_capacity);
    }

  field = self->fields + start;
  for (guint i = 0, n = layout->n_kept; i < n; i++)
    {
      MgPajeWord word = layout->kept[i];
      const char *content = line + word.offset;
      gsize length = content[-1] == '"' ? strnlen (content, word.length) : word.length;

      memcpy (mg_field_text_get_content (field), content, SHORT_FIELD_SIZE);
      if (length > SHORT_FIELD_SIZE)
        memcpy (mg_field_text_get_content (field), content, length);
      field = mg_field_text_frame (field, layout->event->kept[i].name, length);
    }
  self->fields_size = mg_field_text_end (field) - self->fields;
  return start + 1;
}

G_ALWAYS_INLINE static inline void
take_keys (const MgPajeLayout *layout, const char *line, MgPajeRecord *record)
{
#pragma GCC unroll 3
  for (guint role = 0; role < MG_PAJE_N_KEYED; role++)
    record->keys[role] = mg_hash_load (line + layout->roles[role].offset) & layout->key_masks[role];

  if (G_UNLIKELY (layout->has_long_key))
#pragma GCC unroll 3
    for (guint role = 0; role < MG_PAJE_N_KEYED; role++)
      if (layout->roles[role].length > 8)
        record->keys[role] = mg_paje_word_get_key (line, layout->roles[role]);
}

G_ALWAYS_INLINE static inline gboolean
fill_record (MgPajeScan *self, const MgPajeLayout *layout, const char *line, MgPajeRecord *record)
{
  MgPajeWord word = layout->roles[MG_PAJE_TIME];
  MgPajeAction action = layout->action;

  if (G_UNLIKELY (!mg_decimal_parse_like (line + word.offset, word.length, layout->n_whole_digits,
                                          &record->time)) &&
      word.offset != 0)
    return stop_at (self, MG_PAJE_STOP_BAD_TIME, layout->event, line, word);

  take_keys (layout, line, record);
  if (G_LIKELY (action < MG_PAJE_NEW_EVENT || action > MG_PAJE_END_LINK))
    return TRUE;

  if (action == MG_PAJE_NEW_EVENT || action >= MG_PAJE_START_LINK)
    {
      self->extras[self->n_extras++] = (MgPajeExtra){
        record - self->records,
        layout->roles[action == MG_PAJE_NEW_EVENT ? MG_PAJE_VALUE : MG_PAJE_KEY],
        mg_paje_word_get_key (line, layout->roles[MG_PAJE_PEER]),
      };
      return TRUE;
    }

  word = layout->roles[MG_PAJE_VALUE];
  return mg_decimal_parse_double_padded (line + word.offset, word.length,
                                         &record->amounts[MG_PAJE_VALUE]) ||
         stop_at (self, MG_PAJE_STOP_BAD_AMOUNT, layout->event, line, word);
}

static void
make_room (MgPajeScan *self)
{
  self->capacity = 2 * self->capacity + 1024;
  self->records = g_renew (MgPajeRecord, self->records, self->capacity);
  self->extras = g_renew (MgPajeExtra, self->extras, self->capacity);
}

MG_BYTES_CLONES static void
scan_lines (MgPajeScan *self, const MgChunk *chunk, gsize offset, const MgPajeHeader *header)
{
  MgPajeLayouts *layouts = self->layouts;
  const char *text = chunk->text;
  gsize size = chunk->size;
  gsize n = 0;

  for (gsize line_size; offset < size; offset += line_size, n++)
    {
      const char *line = text + offset;
      const MgPajeLayout *layout;
      MgPajeRecord *record;
      MgPajeShape shape;

      line_size = mg_paje_layouts_measure (layouts, offset, &shape);
      layout = mg_paje_layouts_find (layouts, shape, line);
      if (G_UNLIKELY (layout->event == NULL) &&
          (layout = lay_out (self, header, shape, line)) == NULL)
        break;

      if (G_UNLIKELY (n == self->capacity))
        make_room (self);
      record = &self->records[n];
      if (!fill_record (self, layout, line, record))
        break;
      record->place = offset << MG_PAJE_ACTION_BITS | layout->action;
      record->fields = layout->n_kept > 0 ? keep_fields (self, layout, line, line_size) : 0;
    }

  self->n_records = n;
  self->stop_offset = offset;
}

void
mg_paje_scan_run (MgPajeScan *self, const MgChunk *chunk, gsize offset, const MgPajeHeader *header)
{
  guint generation = g_atomic_int_get (&header->generation);

  if (offset == 0)
    mg_paje_layouts_survey (self->layouts, chunk->text, chunk->size);
  /* Another core read these last. Clearing takes them back in one go, and not line by line. */
  if (offset == 0 && self->n_records > 0)
    memset (self->records, 0, self->n_records * sizeof (MgPajeRecord));
  if (generation != self->generation)
    mg_paje_layouts_forget (self->layouts);
  self->generation = generation;
  self->fields_size = self->n_extras = 0;
  self->ran_ahead = FALSE;
  self->stop = MG_PAJE_STOP_NONE;
  scan_lines (self, chunk, offset, header);
}
