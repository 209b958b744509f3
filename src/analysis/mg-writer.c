/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-writer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/mg-escape.h"
#include "analysis/mg-number.h"
#include "analysis/mg-text-table.h"
#include "util/mg-parallel.h"

#define FLUSH_SIZE (128 << 10)
#define MAX_FRAMES 4
#define ITEMS_PER_DRAFT 32
#define USUAL_DECIMALS 6
#define MAX_DECIMALS 15

typedef enum
{
  FRAME_DOCUMENT,
  FRAME_TABLE,
  FRAME_LIST,
} FrameKind;

typedef struct
{
  FrameKind kind;
  gboolean dropped; /* it is itself a value that is left out */
  gsize n_written;  /* fields, rows or items */

  const MgHeading *columns;
  guint n_columns;
  guint shown; /* a bit for each column */
  guint column;
} Frame;

struct _MgWriter
{
  MgFormat format;
  MgOutput *output; /* NULL when all stays in the buffer */
  GString *buffer;
  int decimals;

  MgHeading field;
  Frame frames[MAX_FRAMES];
  Frame *top;

  GString *items;      /* of a list, in text and CSV, where they make one cell */
  MgTextTable *fields; /* in text, those since the last table */
  MgTextTable *table;
  gboolean has_paragraph;
};

MgWriter *
mg_writer_new (MgFormat format, MgOutput *output)
{
  MgWriter *self = g_new0 (MgWriter, 1);

  self->format = format;
  self->output = output;
  self->buffer = g_string_new (format == MG_FORMAT_JSON ? "{" : "");
  self->items = g_string_new (NULL);
  self->decimals = USUAL_DECIMALS;
  self->top = self->frames;
  return self;
}

MgWriter *
mg_writer_new_for_path (MgFormat format, const char *path, GError **error)
{
  MgOutput *output = mg_output_new_for_path (path, error);

  return output != NULL ? mg_writer_new (format, output) : NULL;
}

MgWriter *
mg_writer_new_for_string (MgFormat format)
{
  return mg_writer_new (format, NULL);
}

void
mg_writer_free (MgWriter *self)
{
  g_clear_pointer (&self->output, mg_output_free);
  g_clear_pointer (&self->fields, mg_text_table_free);
  g_clear_pointer (&self->table, mg_text_table_free);
  g_string_free (self->buffer, TRUE);
  g_string_free (self->items, TRUE);
  g_free (self);
}

MgFormat
mg_writer_get_format (const MgWriter *self)
{
  return self->format;
}

void
mg_writer_set_span (MgWriter *self, double span)
{
  int decimals = span > 0 ? USUAL_DECIMALS - (int) ceil (log10 (span)) : 0;

  self->decimals = CLAMP (decimals, USUAL_DECIMALS, MAX_DECIMALS);
}

static void
flush (MgWriter *self, gsize least)
{
  if (self->output == NULL || self->buffer->len < least)
    return;
  mg_output_write (self->output, self->buffer->str, self->buffer->len);
  g_string_truncate (self->buffer, 0);
}

static void
write_paragraph (MgWriter *self, const char *title, MgTextTable *table)
{
  if (self->has_paragraph)
    g_string_append_c (self->buffer, '\n');
  self->has_paragraph = TRUE;
  if (title != NULL)
    g_string_append_printf (self->buffer, "%s\n", title);
  while (table != NULL && mg_text_table_append_row (table, self->buffer))
    flush (self, FLUSH_SIZE);
}

static void
write_fields (MgWriter *self)
{
  if (self->fields != NULL)
    write_paragraph (self, NULL, self->fields);
  g_clear_pointer (&self->fields, mg_text_table_free);
}

void
mg_writer_write_prose (MgWriter *self, const char *lines)
{
  if (self->format != MG_FORMAT_TEXT)
    return;
  write_fields (self);
  write_paragraph (self, lines, NULL);
}

static void
end_document (MgWriter *self)
{
  write_fields (self);
  if (self->format == MG_FORMAT_JSON)
    g_string_append (self->buffer, "\n}\n");
}

gboolean
mg_writer_finish (MgWriter *self, GError **error)
{
  end_document (self);
  flush (self, 0);
  return mg_output_finish (self->output, error);
}

char *
mg_writer_finish_to_string (MgWriter *self)
{
  end_document (self);
  return g_strdup (self->buffer->str);
}

void
mg_writer_begin_field (MgWriter *self, const char *key, const char *label)
{
  self->field = (MgHeading){ key, label };
}

static gboolean
is_shown (const MgWriter *self, const MgHeading *heading)
{
  return (self->format == MG_FORMAT_TEXT ? heading->label : heading->key) != NULL;
}

static gboolean
wants_value (const MgWriter *self)
{
  const Frame *top = self->top;

  if (top->kind == FRAME_DOCUMENT)
    return self->format != MG_FORMAT_CSV && is_shown (self, &self->field);
  return !top->dropped && (top->kind == FRAME_LIST || (top->shown & 1U << top->column) != 0);
}

static gboolean
is_first_cell (const Frame *table)
{
  return (table->shown & ((1U << table->column) - 1)) == 0;
}

static void
append_json_key (GString *text, const char *key)
{
  g_string_append_c (text, '"');
  g_string_append (text, key);
  g_string_append_len (text, "\": ", 3);
}

/* Each row of a document's table has a line to itself. */
static void
begin_json_value (MgWriter *self)
{
  Frame *top = self->top;

  if (top->kind == FRAME_TABLE && !is_first_cell (top))
    g_string_append_len (self->buffer, ", ", 2);
  else
    {
      if (top->n_written++ > 0)
        g_string_append_c (self->buffer, ',');
      if (top->kind == FRAME_DOCUMENT)
        g_string_append (self->buffer, "\n  ");
      else if (top->kind == FRAME_TABLE && top == self->frames + 1)
        g_string_append (self->buffer, "\n    ");
      else if (top->n_written > 1)
        g_string_append_c (self->buffer, ' ');
      if (top->kind == FRAME_TABLE)
        g_string_append_c (self->buffer, '{');
    }

  if (top->kind != FRAME_LIST)
    append_json_key (self->buffer,
                     top->kind == FRAME_TABLE ? top->columns[top->column].key : self->field.key);
}

static void
end_value (MgWriter *self)
{
  Frame *top = self->top;

  if (top->kind != FRAME_TABLE || ++top->column < top->n_columns)
    return;
  top->column = 0;
  if (!top->dropped && self->format != MG_FORMAT_TEXT)
    g_string_append_c (self->buffer, self->format == MG_FORMAT_JSON ? '}' : '\n');
  flush (self, FLUSH_SIZE);
}

static void
put_for_people (MgWriter *self, const char *text, gsize length, gboolean is_text)
{
  if (self->top->kind == FRAME_TABLE)
    {
      mg_text_table_add (self->table, text, length, !is_text);
      return;
    }
  if (self->fields == NULL)
    self->fields = mg_text_table_new (2);
  mg_text_table_add (self->fields, _ (self->field.label), strlen (_ (self->field.label)), FALSE);
  mg_text_table_add (self->fields, text, length, FALSE);
}

/* @text is printable, and ends in a NUL when @is_text. */
static void
put (MgWriter *self, const char *text, gsize length, gboolean is_text)
{
  if (self->format != MG_FORMAT_JSON && self->top->kind == FRAME_LIST)
    {
      if (self->top->n_written++ > 0)
        g_string_append (self->items, self->format == MG_FORMAT_TEXT ? ", " : " ");
      g_string_append_len (self->items, text, length);
    }
  else if (self->format == MG_FORMAT_TEXT)
    put_for_people (self, text, length, is_text);
  else
    {
      if (self->format == MG_FORMAT_JSON)
        begin_json_value (self);
      else if (!is_first_cell (self->top))
        g_string_append_c (self->buffer, ',');

      if (!is_text)
        g_string_append_len (self->buffer, text, length);
      else if (self->format == MG_FORMAT_JSON)
        mg_escape_json (self->buffer, text);
      else
        mg_escape_csv (self->buffer, text);
    }
}

static void
add (MgWriter *self, const char *text, gsize length, gboolean is_text)
{
  if (wants_value (self))
    put (self, text, length, is_text);
  end_value (self);
}

static void
push_frame (MgWriter *self, FrameKind kind, gboolean wanted)
{
  g_assert (self->top + 1 < self->frames + MAX_FRAMES);

  if (wanted && self->format == MG_FORMAT_JSON)
    {
      begin_json_value (self);
      g_string_append_c (self->buffer, '[');
    }
  *++self->top = (Frame){ kind, !wanted };
}

static void
write_headings (MgWriter *self)
{
  const Frame *table = self->top;

  if (self->format == MG_FORMAT_TEXT)
    self->table = mg_text_table_new (__builtin_popcount (table->shown));
  for (const MgHeading *column = table->columns; column < table->columns + table->n_columns;
       column++)
    if (!is_shown (self, column))
      mg_writer_add_nothing (self);
    else
      mg_writer_add_text (self, self->format == MG_FORMAT_TEXT ? _ (column->label) : column->key);
}

void
mg_writer_begin_table (MgWriter *self, const MgHeading *columns, guint n_columns, guint omitted)
{
  gboolean is_outermost = self->top == self->frames;

  push_frame (self, FRAME_TABLE,
              self->format == MG_FORMAT_JSON ? wants_value (self) : is_outermost);
  self->top->columns = columns;
  self->top->n_columns = n_columns;
  for (guint c = 0; c < n_columns; c++)
    if (is_shown (self, &columns[c]) && (omitted & 1U << c) == 0)
      self->top->shown |= 1U << c;

  if (self->format != MG_FORMAT_JSON && is_outermost)
    write_headings (self);
}

void
mg_writer_end_table (MgWriter *self)
{
  const Frame *table = self->top--;

  if (!table->dropped && self->format == MG_FORMAT_JSON)
    g_string_append (self->buffer,
                     self->top == self->frames && table->n_written > 0 ? "\n  ]" : "]");
  else if (!table->dropped && self->format == MG_FORMAT_TEXT)
    {
      if (mg_text_table_get_n_rows (self->table) > 1)
        {
          write_fields (self);
          write_paragraph (self, self->field.label != NULL ? _ (self->field.label) : NULL,
                           self->table);
        }
      g_clear_pointer (&self->table, mg_text_table_free);
    }
  end_value (self);
}

typedef struct
{
  MgWriter *writer;
  gsize n_items;
  MgRowsFunc func;
  gconstpointer data;
  MgWriter **drafts; /* one a worker */
  GMutex mutex;
  GCond turn_taken;
  gsize turn; /* the draft that is to be written next */
} Drafting;

/* It takes up the table as if rows had come before, so in JSON it starts with a comma. */
static MgWriter *
draft_new (const MgWriter *writer)
{
  MgWriter *draft = mg_writer_new_for_string (writer->format);

  *++draft->top = *writer->top;
  draft->top->n_written = 1;
  return draft;
}

static void
append_draft (MgWriter *self, const GString *rows)
{
  gsize skipped = self->format == MG_FORMAT_JSON && self->top->n_written == 0;

  if (rows->len == 0)
    return;
  g_string_append_len (self->buffer, rows->str + skipped, rows->len - skipped);
  self->top->n_written++;
  flush (self, FLUSH_SIZE);
}

static void
draft_rows (gsize index, guint worker, gpointer data)
{
  Drafting *job = data;
  MgWriter *draft = job->drafts[worker];
  gsize first = index * ITEMS_PER_DRAFT;

  g_string_truncate (draft->buffer, 0);
  job->func (draft, first, MIN (first + ITEMS_PER_DRAFT, job->n_items), job->data);

  g_mutex_lock (&job->mutex);
  while (job->turn != index)
    g_cond_wait (&job->turn_taken, &job->mutex);
  append_draft (job->writer, draft->buffer);
  job->turn++;
  g_cond_broadcast (&job->turn_taken);
  g_mutex_unlock (&job->mutex);
}

void
mg_writer_add_rows (MgWriter *self, gsize n_items, MgRowsFunc func, gconstpointer data)
{
  guint n_workers = mg_parallel_get_n_threads ();
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_writer_free);
  Drafting job = { self, n_items, func, data };

  /* Its columns are as wide as all of their cells. */
  if (self->format == MG_FORMAT_TEXT)
    {
      func (self, 0, n_items, data);
      return;
    }

  for (guint i = 0; i < n_workers; i++)
    g_ptr_array_add (drafts, draft_new (self));
  job.drafts = (MgWriter **) drafts->pdata;
  g_mutex_init (&job.mutex);
  g_cond_init (&job.turn_taken);
  mg_parallel_for ((n_items + ITEMS_PER_DRAFT - 1) / ITEMS_PER_DRAFT, n_workers, draft_rows, &job);
  g_mutex_clear (&job.mutex);
  g_cond_clear (&job.turn_taken);
}

void
mg_writer_begin_list (MgWriter *self)
{
  push_frame (self, FRAME_LIST, wants_value (self));
  g_string_truncate (self->items, 0);
}

void
mg_writer_end_list (MgWriter *self)
{
  const Frame *list = self->top--;

  if (!list->dropped && self->format == MG_FORMAT_JSON)
    g_string_append_c (self->buffer, ']');
  else if (!list->dropped)
    put (self, self->items->str, self->items->len, TRUE);
  end_value (self);
}

void
mg_writer_add_text (MgWriter *self, const char *text)
{
  g_autofree char *printable = NULL;

  text = mg_escape_controls (text, &printable);
  add (self, text, strlen (text), TRUE);
}

void
mg_writer_add_texts (MgWriter *self, const char *const *texts)
{
  mg_writer_begin_list (self);
  for (; *texts != NULL; texts++)
    mg_writer_add_text (self, *texts);
  mg_writer_end_list (self);
}

static void
add_literal (MgWriter *self, const char *literal)
{
  add (self, literal, strlen (literal), FALSE);
}

void
mg_writer_add_nothing (MgWriter *self)
{
  if (self->format == MG_FORMAT_JSON)
    add_literal (self, "null");
  else
    add (self, "", 0, TRUE);
}

void
mg_writer_add_flag (MgWriter *self, gboolean flag)
{
  if (self->format == MG_FORMAT_TEXT)
    mg_writer_add_text (self, flag ? _ ("yes") : _ ("no"));
  else
    add_literal (self, flag ? "true" : "false");
}

void
mg_writer_add_count (MgWriter *self, guint64 count)
{
  char text[MG_NUMBER_BUFFER_SIZE];

  add (self, text, mg_number_write_count (text, count) - text, FALSE);
}

/* @format is printf's, and is for people only. */
static void
add_real (MgWriter *self, const char *format, double number)
{
  char text[MG_NUMBER_BUFFER_SIZE];

  if (!isfinite (number))
    mg_writer_add_nothing (self);
  else if (self->format == MG_FORMAT_TEXT)
    add_literal (self, g_ascii_formatd (text, sizeof text, format, number));
  else
    add (self, text, mg_number_write (text, number) - text, FALSE);
}

void
mg_writer_add_number (MgWriter *self, double number)
{
  add_real (self, fabs (number) >= 1e5 && fabs (number) < 1e15 ? "%.0f" : "%.6g", number);
}

void
mg_writer_add_share (MgWriter *self, double share)
{
  char text[MG_NUMBER_BUFFER_SIZE];

  if (self->format != MG_FORMAT_TEXT || !isfinite (share))
    {
      mg_writer_add_number (self, share);
      return;
    }
  g_ascii_formatd (text, sizeof text, "%.1f", share * 100);
  g_strlcat (text, "%", sizeof text);
  add_literal (self, text);
}

void
mg_writer_add_duration (MgWriter *self, double duration)
{
  char format[] = { '%', '.', '0' + self->decimals / 10, '0' + self->decimals % 10, 'f', '\0' };

  add_real (self, format, duration);
}

void
mg_writer_add_time (MgWriter *self, const MgClock *clock, MgTime time)
{
  char text[MG_CLOCK_BUFFER_SIZE];

  add_literal (self, mg_clock_format (clock, time,
                                      self->format == MG_FORMAT_TEXT ? self->decimals : -1, text));
}
