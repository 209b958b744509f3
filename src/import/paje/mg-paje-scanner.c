/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-scanner.h"

#include "util/mg-bytes.h"
#include "util/mg-hash.h"

/* The number, every field, and one more to tell that there are too many. */
#define MAX_WORDS (MG_PAJE_MAX_FIELDS + 2)
#define MAX_NUMBER_LENGTH 8

/* A line, split. Word i lies from edges[2 * i] to edges[2 * i + 1] in the chunk. */
typedef struct
{
  guint32 edges[2 * MAX_WORDS + MG_BYTES_WIDTH + 2];
  guint n_words;
  gboolean open_quote;
  gsize next; /* the offset of the next line */
} Words;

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

static inline gboolean
is_blank (char c)
{
  return (guchar) c <= ' ';
}

/* A quote opens a word, and the first one before a blank closes it. Any other is text. */
static void
split_quoted (const MgChunk *chunk, gsize offset, Words *words)
{
  const char *p = chunk->text + offset;
  const char *end = memchr (p, '\n', chunk->size - offset);

  words->next = end + 1 - chunk->text;
  for (words->n_words = 0; words->n_words < MAX_WORDS; words->n_words++)
    {
      gboolean quoted;

      while (p < end && is_blank (*p))
        p++;
      if (p == end)
        return;

      quoted = *p == '"';
      p += quoted;
      words->edges[2 * words->n_words] = p - chunk->text;
      while (quoted ? p < end && !(*p == '"' && is_blank (p[1])) : !is_blank (*p))
        p++;
      words->edges[2 * words->n_words + 1] = p - chunk->text;

      if (quoted && p == end)
        words->open_quote = TRUE;
      else
        p += quoted;
    }
}

/* Finds the edges of words from bit masks of the blanks, with no branch for each byte. */
static inline void
split (const MgChunk *chunk, gsize offset, Words *words)
{
  guint32 *edge = words->edges;
  guint32 after_blank = 1;

  words->open_quote = FALSE;
  for (gsize at = offset; edge <= words->edges + 2 * MAX_WORDS; at += MG_BYTES_WIDTH)
    {
      guint32 newlines = mg_bytes_equal (chunk->text + at, '\n');
      guint32 in_line = newlines ^ (newlines - 1);
      guint32 blanks = mg_bytes_at_most (chunk->text + at, ' ');

      if (mg_bytes_equal (chunk->text + at, '"') & in_line)
        break;
      for (guint32 changes = (blanks ^ (blanks << 1 | after_blank)) & in_line; changes != 0;
           changes &= changes - 1)
        *edge++ = at + __builtin_ctz (changes);

      if (newlines != 0)
        {
          words->n_words = (edge - words->edges) / 2;
          words->next = at + __builtin_ctz (newlines) + 1;
          return;
        }
      after_blank = blanks >> (MG_BYTES_WIDTH - 1);
    }
  split_quoted (chunk, offset, words);
}

static inline MgPajeToken
locate_word (const Words *words, guint index)
{
  return (MgPajeToken){ .offset = words->edges[2 * index],
                        .length = words->edges[2 * index + 1] - words->edges[2 * index] };
}

/* Two long names could share a key, but among a million the odds are one in 30 million. */
static inline guint64
make_key (const char *text, gsize length)
{
  if (G_LIKELY (length - 1 < 8))
    return mg_hash_load (text) & (G_MAXUINT64 >> (64 - 8 * length));
  return mg_hash_bytes (text, length, 0);
}

static inline const MgPajeEvent *
find_event (const MgPajeHeader *header, const char *text, gsize length)
{
  guint32 number = 0;

  if (length - 1 >= MAX_NUMBER_LENGTH)
    return NULL;
  for (gsize i = 0; i < length; i++)
    {
      if ((guint) (text[i] - '0') >= 10)
        return NULL;
      number = number * 10 + (text[i] - '0');
    }
  return mg_paje_header_find (header, number);
}

static inline MgPajeStop
stop_at (MgPajeScan *self, MgPajeStop stop, const MgPajeEvent *event, MgPajeToken token)
{
  self->stop_event = event;
  self->stop_token = token;
  return stop;
}

static inline MgPajeStop
fill_record (MgPajeScan *self, MgPajeRecord *record, const char *text, const Words *words)
{
  const MgPajeEvent *event = record->event;
  MgPajeToken time = locate_word (words, event->time_field);
  MgPajeToken *value = &record->tokens[MG_PAJE_VALUE];

  if (event->time_field != 0 && !mg_decimal_parse (text + time.offset, time.length, &record->time))
    return stop_at (self, MG_PAJE_STOP_BAD_TIME, event, time);

  for (guint i = 0; i < event->n_tokens; i++)
    {
      guint field = event->field_of_token[i];
      MgPajeToken token = { 0 };

      if (G_LIKELY (field != 0 && field < words->n_words))
        token = locate_word (words, field);
      if (i < MIN (event->n_standard, MG_PAJE_KEY))
        token.key = make_key (text + token.offset, token.length);
      record->tokens[i] = token;
    }

  if (event->action >= MG_PAJE_SET_VARIABLE && event->action <= MG_PAJE_SUB_VARIABLE &&
      !mg_decimal_parse_double (text + value->offset, value->length, &value->amount))
    return stop_at (self, MG_PAJE_STOP_BAD_AMOUNT, event, *value);
  return MG_PAJE_STOP_NONE;
}

static inline MgPajeStop
scan_line (MgPajeScan *self, const char *text, const Words *words, const MgPajeHeader *header)
{
  MgPajeToken number = locate_word (words, 0);
  const MgPajeEvent *event = find_event (header, text + number.offset, number.length);
  MgPajeRecord *record;
  MgPajeStop stop;

  if (G_UNLIKELY (event == NULL))
    {
      if (text[number.offset] == '#')
        return MG_PAJE_STOP_NONE;
      return stop_at (self,
                      text[number.offset] == '%' ? MG_PAJE_STOP_HEADER : MG_PAJE_STOP_UNKNOWN_EVENT,
                      NULL, number);
    }

  if (G_UNLIKELY (words->n_words > event->n_fields + 1U))
    {
      MgPajeToken surplus = locate_word (words, event->n_fields + 1);

      if (text[surplus.offset] != '#' && event->action != MG_PAJE_UNKNOWN)
        return stop_at (self, MG_PAJE_STOP_MANY_FIELDS, event, surplus);
    }
  else if (G_UNLIKELY (words->open_quote || words->n_words <= event->n_needed))
    {
      return stop_at (self, words->open_quote ? MG_PAJE_STOP_OPEN_QUOTE : MG_PAJE_STOP_FEW_FIELDS,
                      event, number);
    }

  if (G_UNLIKELY (self->size + mg_paje_record_size (event) > self->capacity))
    {
      self->capacity = 2 * (self->size + mg_paje_record_size (event));
      self->records = g_realloc (self->records, self->capacity);
    }
  record = (MgPajeRecord *) (self->records + self->size);
  record->event = event;
  record->line = self->n_lines + 1;
  stop = fill_record (self, record, text, words);
  if (stop == MG_PAJE_STOP_NONE)
    self->size += mg_paje_record_size (event);
  return stop;
}

void
mg_paje_scan_run (MgPajeScan *self, const MgChunk *chunk, gsize offset, const MgPajeHeader *header)
{
  /* Local copies, which the compiler knows that no record overwrites. */
  MgPajeScan scan = { self->records, 0, self->capacity, g_atomic_int_get (&header->generation) };
  const MgChunk lines = *chunk;
  Words words = { 0 };

  for (; offset < lines.size; offset = words.next, scan.n_lines++)
    {
      split (&lines, offset, &words);
      if (words.n_words > 0)
        scan.stop = scan_line (&scan, lines.text, &words, header);
      if (scan.stop != MG_PAJE_STOP_NONE)
        break;
    }
  scan.stop_offset = offset;
  *self = scan;
}
