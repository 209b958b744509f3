/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-scanner.h"

#include "import/paje/mg-paje-words.h"

/* The time's token lies past a record's end, where the next record overwrites it. */
#define MAX_RECORD_SIZE (sizeof (MgPajeRecord) + (MG_PAJE_MAX_TOKENS + 1) * sizeof (MgPajeToken))

MgPajeScan *
mg_paje_scan_new (void)
{
  return g_new0 (MgPajeScan, 1);
}

void
mg_paje_scan_free (MgPajeScan *self)
{
  g_free (self->records);
  g_free (self);
}

static gboolean
stop_at (MgPajeScan *self, MgPajeStop stop, const MgPajeEvent *event, MgPajeWord word)
{
  self->stop = stop;
  self->stop_event = event;
  self->stop_text = word.text;
  self->stop_length = word.length != MG_PAJE_OPEN_QUOTE ? word.length : 0;
  return FALSE;
}

static inline MgPajeWord
get_word (const char *text, const MgPajeToken *token)
{
  return (MgPajeWord){ text + token->offset, token->length };
}

G_ALWAYS_INLINE static inline gboolean
take_tokens (MgPajeScan *self, const MgPajeEvent *event, MgPajeToken *tokens, const char *text,
             MgPajeWords *words)
{
  const guint16 *place = event->token_of_field;
  const guint16 *last = place + event->n_fields;
  MgPajeWord word;

  for (; place < last && mg_paje_words_next (words, &word); place++)
    {
      MgPajeToken *token = &tokens[*place];

      token->offset = word.text - text;
      token->length = word.length;
      if (G_LIKELY (word.length <= 8))
        token->key = mg_paje_word_pack (word);
      else if (G_UNLIKELY (word.length == MG_PAJE_OPEN_QUOTE))
        return stop_at (self, MG_PAJE_STOP_OPEN_QUOTE, event, word);
      else if (*place < event->n_keyed)
        token->key = mg_hash_bytes (word.text, word.length, 0);
    }

  if (G_UNLIKELY (place < event->token_of_field + event->n_places))
    {
      if (place < event->token_of_field + event->n_needed)
        return stop_at (self, MG_PAJE_STOP_FEW_FIELDS, event, (MgPajeWord){ text });
      for (; place < event->token_of_field + event->n_places; place++)
        tokens[*place] = (MgPajeToken){ 0 };
    }

  if (G_UNLIKELY (mg_paje_words_next (words, &word)) && word.text[0] != '#' &&
      event->action != MG_PAJE_UNKNOWN)
    return stop_at (self, MG_PAJE_STOP_MANY_FIELDS, event, word);
  return TRUE;
}

/* One state ends as the next begins, so about every other time is the one before it again. */
typedef struct
{
  guint64 head;
  guint64 tail;
  gsize length;
  MgDecimal time;
} LastTime;

G_ALWAYS_INLINE static inline gboolean
parse_time (MgPajeWord word, LastTime *last, MgDecimal *time)
{
  guint64 head = mg_hash_load (word.text);
  guint64 tail;

  if (word.length < 8 || word.length > 16)
    return mg_decimal_parse_padded (word.text, word.length, time);

  tail = mg_hash_load (word.text + word.length - 8);
  if (tail == last->tail && head == last->head && word.length == last->length)
    {
      *time = last->time;
      return TRUE;
    }
  if (!mg_decimal_parse_padded (word.text, word.length, time))
    return FALSE;
  *last = (LastTime){ head, tail, word.length, *time };
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
parse_numbers (MgPajeScan *self, const MgPajeEvent *event, MgPajeRecord *record, const char *text,
               LastTime *last)
{
  MgPajeWord word;

  if (G_UNLIKELY (!event->timed))
    return TRUE;
  word = get_word (text, &record->tokens[event->n_tokens]);
  if (!parse_time (word, last, &record->time))
    return stop_at (self, MG_PAJE_STOP_BAD_TIME, event, word);

  if (event->action < MG_PAJE_SET_VARIABLE || event->action > MG_PAJE_SUB_VARIABLE)
    return TRUE;
  word = get_word (text, &record->tokens[MG_PAJE_VALUE]);
  return mg_decimal_parse_double (word.text, word.length, &record->tokens[MG_PAJE_VALUE].amount) ||
         stop_at (self, MG_PAJE_STOP_BAD_AMOUNT, event, word);
}

/* Where lines end in a carriage return alone, what looks like one comment hides the rest. */
static gboolean
is_comment (const char *text)
{
  const char *end = text + strcspn (text, "\r\n");

  return text[0] == '#' && (*end != '\r' || end[strspn (end, "\r \t")] == '\n');
}

MG_BYTES_CLONES void
mg_paje_scan_run (MgPajeScan *self, const MgChunk *chunk, gsize offset, const MgPajeHeader *header)
{
  const char *text = chunk->text;
  const char *end = text + chunk->size;
  const char *line = text + offset;
  MgPajeWords words;
  LastTime last = { 0 };
  guint32 n_lines = 0;
  gsize size = 0;

  *self = (MgPajeScan){ self->records, 0, self->capacity, g_atomic_int_get (&header->generation) };
  for (; line < end; line = mg_paje_words_skip_line (&words), n_lines++)
    {
      const MgPajeEvent *event;
      MgPajeRecord *record;
      MgPajeWord first;

      words = mg_paje_words_start (line);
      if (!mg_paje_words_next (&words, &first))
        continue;
      event = first.length <= 8 ? mg_paje_header_find (header, mg_paje_word_pack (first)) : NULL;
      if (G_UNLIKELY (event == NULL))
        {
          if (is_comment (first.text))
            continue;
          stop_at (self, first.text[0] == '%' ? MG_PAJE_STOP_HEADER : MG_PAJE_STOP_UNKNOWN_EVENT,
                   NULL, first);
          break;
        }

      if (G_UNLIKELY (size + MAX_RECORD_SIZE > self->capacity))
        {
          self->capacity = 2 * (size + MAX_RECORD_SIZE);
          self->records = g_realloc (self->records, self->capacity);
        }
      record = (MgPajeRecord *) (self->records + size);
      record->event = event;
      record->line = n_lines + 1;
      if (!take_tokens (self, event, record->tokens, text, &words) ||
          !parse_numbers (self, event, record, text, &last))
        break;
      size += mg_paje_record_size (event);
    }

  self->size = size;
  self->n_lines = n_lines;
  self->stop_offset = line - text;
}
