/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-text-table.h"

#include <string.h>

#define GAP 2
/* A longer cell pushes its own row along, rather than widening all the others. */
#define MAX_COLUMN_WIDTH 60

typedef struct
{
  gsize width;
  gboolean to_right;
} Column;

struct _MgTextTable
{
  Column *columns;
  guint n_columns;
  GString *cells; /* each ends in a NUL */
  gsize n_cells;
  gsize cursor;
};

MgTextTable *
mg_text_table_new (guint n_columns)
{
  MgTextTable *self = g_new0 (MgTextTable, 1);

  self->columns = g_new0 (Column, n_columns);
  self->n_columns = n_columns;
  self->cells = g_string_new (NULL);
  return self;
}

void
mg_text_table_free (MgTextTable *self)
{
  g_string_free (self->cells, TRUE);
  g_free (self->columns);
  g_free (self);
}

/* In the cells of a terminal. */
static gsize
measure_width (const char *text, gsize length)
{
  gsize width = 0;

  for (const char *p = text; p < text + length; p = g_utf8_next_char (p))
    if ((guchar) *p < 0x80)
      width++;
    else if (!g_unichar_iszerowidth (g_utf8_get_char (p)))
      width += g_unichar_iswide (g_utf8_get_char (p)) ? 2 : 1;
  return width;
}

void
mg_text_table_add (MgTextTable *self, const char *text, gsize length, gboolean to_right)
{
  Column *column = &self->columns[self->n_cells++ % self->n_columns];
  gsize width = measure_width (text, length);

  if (width <= MAX_COLUMN_WIDTH)
    column->width = MAX (column->width, width);
  column->to_right |= to_right;
  g_string_append_len (self->cells, text, length);
  g_string_append_c (self->cells, '\0');
}

gsize
mg_text_table_get_n_rows (const MgTextTable *self)
{
  return self->n_cells / self->n_columns;
}

gboolean
mg_text_table_append_row (MgTextTable *self, GString *text)
{
  gsize owed = 0; /* spaces, which are written only once something follows them */

  if (self->cursor == self->cells->len)
    return FALSE;

  for (const Column *column = self->columns; column < self->columns + self->n_columns; column++)
    {
      const char *cell = self->cells->str + self->cursor;
      gsize length = strlen (cell);
      gsize width = measure_width (cell, length);
      gsize padding = column->width - MIN (width, column->width);

      owed += column->to_right ? padding : 0;
      if (length > 0)
        {
          g_string_set_size (text, text->len + owed + length);
          memset (text->str + text->len - length - owed, ' ', owed);
          memcpy (text->str + text->len - length, cell, length);
          owed = 0;
        }
      owed += (column->to_right ? 0 : padding) + GAP;
      self->cursor += length + 1;
    }
  g_string_append_c (text, '\n');
  return TRUE;
}
