/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/pjdump/mg-pjdump-scanner.h"

#define NUMBER_COLUMN 6

static const struct
{
  const char *word;
  guint name_column;
  guint n_columns;
} kinds[MG_PJDUMP_UNKNOWN] = {
  [MG_PJDUMP_STATE] = { "State", 7, 8 },         [MG_PJDUMP_EVENT] = { "Event", 4, 5 },
  [MG_PJDUMP_VARIABLE] = { "Variable", 6, 7 },   [MG_PJDUMP_LINK] = { "Link", 6, 9 },
  [MG_PJDUMP_CONTAINER] = { "Container", 6, 7 }, [MG_PJDUMP_HEADER] = { "Nature", 0, 1 },
};

gpointer
mg_pjdump_scan_new (void)
{
  MgPjdumpScan *self = g_new0 (MgPjdumpScan, 1);

  self->rows = g_array_new (FALSE, FALSE, sizeof (MgPjdumpRow));
  self->columns = g_array_sized_new (FALSE, FALSE, sizeof (MgPjdumpColumn), 1);
  return self;
}

void
mg_pjdump_scan_free (gpointer data)
{
  MgPjdumpScan *self = data;

  g_array_unref (self->rows);
  g_array_unref (self->columns);
  g_free (self);
}

static inline gboolean
is_blank (char c, char separator)
{
  return (c == ' ' || c == '\t') && c != separator;
}

/* Undoes the quoting in place. Returns what follows the closing quote, or NULL if there is none. */
static char *
take_quoted (char *p, const char *end, MgPjdumpColumn *column)
{
  char *out = p;

  *column = (MgPjdumpColumn){ p, 0, TRUE };
  for (p++; p < end; p++)
    {
      if (*p == '"' && (++p == end || *p != '"'))
        {
          column->length = out - column->text;
          return p;
        }
      *out++ = *p;
    }
  return NULL;
}

static inline char *
find_separator (char *p, char *end, char separator, gboolean is_spaced)
{
  while (p < end && (*p != separator || (is_spaced && p + 1 < end && !is_blank (p[1], separator))))
    p++;
  return p;
}

/* A spreadsheet pads short rows with separators. */
static inline MgPjdumpColumn
trim_end (MgPjdumpColumn column, char separator)
{
  while (column.length > 0 && (column.text[column.length - 1] == separator ||
                               is_blank (column.text[column.length - 1], separator)))
    column.length--;
  return column;
}

static void
split_row (MgPjdumpScan *self, MgPjdumpRow *row, char *p, char *end, char separator)
{
  for (; p <= end; p++, row->n_columns++)
    {
      MgPjdumpColumn column = { 0 };
      char *next;

      while (p < end && is_blank (*p, separator))
        p++;
      if (p < end && *p == '"' && (p = take_quoted (p, end, &column)) == NULL)
        {
          row->fault = MG_PJDUMP_FAULT_OPEN_QUOTE;
          return;
        }

      next = find_separator (p, end, separator, row->is_spaced);
      if (!column.quoted)
        column = trim_end ((MgPjdumpColumn){ p, next - p }, separator);
      /* CSV for spreadsheets keeps names from being run as formulas. */
      if (!row->is_spaced && column.length > 1 && column.text[0] == '\'' &&
          strchr ("=+-@", column.text[1]) != NULL)
        column = (MgPjdumpColumn){ column.text + 1, column.length - 1, column.quoted };
      g_array_append_val (self->columns, column);
      p = next;
    }
}

static MgPjdumpKind
find_kind (const char *word, gsize length)
{
  MgPjdumpKind kind = 0;

  while (kind < MG_PJDUMP_UNKNOWN && (length != strlen (kinds[kind].word) ||
                                      g_ascii_strncasecmp (word, kinds[kind].word, length) != 0))
    kind++;
  return kind;
}

static void
blame (MgPjdumpRow *row, guint column)
{
  row->fault = MG_PJDUMP_FAULT_NO_NUMBER;
  row->name_column = column;
}

/* A program that split pj_dump's rows at bare commas has kept the space after each. */
static void
drop_kept_spaces (MgPjdumpColumn *columns, guint n)
{
  for (MgPjdumpColumn *column = columns; column < columns + n; column++)
    if (column->length > 0 && column->text[0] == ' ')
      *column = (MgPjdumpColumn){ column->text + 1, column->length - 1, column->quoted };
}

static void
read_numbers (MgPjdumpRow *row, MgPjdumpColumn *columns)
{
  const MgPjdumpColumn *start = &columns[MG_PJDUMP_COLUMN_START];
  const MgPjdumpColumn *end = row->kind == MG_PJDUMP_EVENT ? start : start + 1;

  if (start->text[0] == ' ')
    drop_kept_spaces (columns, row->n_columns);
  if (!mg_decimal_parse_padded (start->text, start->length, &row->start))
    blame (row, MG_PJDUMP_COLUMN_START);
  else if (!mg_decimal_parse_padded (end->text, end->length, &row->end))
    blame (row, MG_PJDUMP_COLUMN_END);
  else if ((row->kind == MG_PJDUMP_STATE || row->kind == MG_PJDUMP_VARIABLE) &&
           !mg_decimal_parse_double_padded (columns[NUMBER_COLUMN].text,
                                            columns[NUMBER_COLUMN].length, &row->number))
    blame (row, NUMBER_COLUMN);
}

/* The separator is whatever follows the first word, so files of any kind may be joined. */
static void
scan_line (MgPjdumpScan *self, char *start, char *end)
{
  MgPjdumpRow row = { .line = self->n_lines,
                      .whole = { start, end - start },
                      .first_column = self->columns->len };
  char *word = start + strspn (start, " \t\",;");
  const char *after = word;

  if (word >= end || *word == '#')
    return;
  while (g_ascii_isalpha (*after))
    after++;
  row.kind = find_kind (word, after - word);
  after += strspn (after, "\" ");
  if (after < end && strchr (",;\t", *after) == NULL)
    row.kind = MG_PJDUMP_UNKNOWN;

  if (row.kind != MG_PJDUMP_UNKNOWN)
    {
      row.is_spaced = after[0] == ',' && is_blank (after[1], ',');
      row.name_column = kinds[row.kind].name_column;
      split_row (self, &row, word - (word > start && word[-1] == '"'), end,
                 after < end ? *after : ',');
      if (memchr (start, '\r', end - start) != NULL)
        row.fault = MG_PJDUMP_FAULT_LINE_END;
      if (row.fault == MG_PJDUMP_FAULT_NONE && row.n_columns < kinds[row.kind].n_columns)
        row.fault = MG_PJDUMP_FAULT_FEW_COLUMNS;
      if (row.fault == MG_PJDUMP_FAULT_NONE && row.kind != MG_PJDUMP_HEADER)
        read_numbers (&row, &g_array_index (self->columns, MgPjdumpColumn, row.first_column));
    }
  g_array_append_val (self->rows, row);
}

void
mg_pjdump_scan_run (MgChunk *chunk, gpointer data)
{
  MgPjdumpScan *self = chunk->scanned;
  const char *chunk_end = chunk->text + chunk->size;

  g_array_set_size (self->rows, 0);
  g_array_set_size (self->columns, 0);
  self->n_lines = 0;
  for (char *line = chunk->text, *next; line < chunk_end; line = next)
    {
      char *end = memchr (line, '\n', chunk_end - line);

      next = end + 1;
      while (end > line && end[-1] == '\r')
        end--;
      self->n_lines++;
      scan_line (self, line, end);
    }
}
