/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rows that pj_dump and "margay-cli dump" print, whole or filtered. */

#include <glib/gi18n.h>

#include "import/mg-importer.h"
#include "import/mg-names.h"
#include "import/pjdump/mg-pjdump-columns.h"
#include "import/pjdump/mg-pjdump-containers.h"

#define MAX_QUOTED_LENGTH 40
#define MAX_FIELDS 1024
/* Its two ends and its key. */
#define COLUMNS_AFTER_LINK_VALUE 3

/* Of two states with the same bounds, only the Depth column tells the outer one, so inner states
 * wait until all rows are read. */
typedef struct
{
  gint64 depth;
  MgLaneBuilder *lane;
  MgDecimal start;
  MgDecimal end;
  MgFields fields;
  guint64 line;
  guint32 value;
} InnerState;

typedef struct
{
  MgInput *input;
  MgBuilder *builder;
  MgTextClock clock;
  MgPjdumpContainers *containers;
  MgTable types;
  GString *name;
  GPtrArray *value_names;
  guint32 n_values;
  GArray *headings; /* a field for each column of the latest header line */
  GArray *numbered_fields;
  guint size_field;
  guint key_field;
  MgStore *store;
  MgColumn inner_states;

  /* The row at hand. */
  const MgPjdumpRow *row;
  const MgPjdumpColumn *columns;
  guint64 line;
  gboolean has_rows;
} Reader;

static gboolean
sniff_pjdump (const char *head, gsize length)
{
  /* A kind, two names and a time; or the header of a file that may have no rows. */
  return g_regex_match_simple (
      "^[ \\t,;]*\"?((Container|State|Event|Variable|Link)\"? *([,;\\t]).*\\3.*\\3"
      "[ \\t\"\\xC2\\xA0]*[-+.]?\\d|Nature\"? *[,;\\t].*Start)",
      head, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

static void
read_header (Reader *self)
{
  g_array_set_size (self->headings, 0);
  for (guint i = 0; i < MIN (self->row->n_columns, MAX_FIELDS); i++)
    {
      g_autofree char *name = g_strndup (self->columns[i].text, self->columns[i].length);
      guint field = mg_builder_add_field_name (self->builder, name);

      g_array_append_val (self->headings, field);
    }
}

/* Joins the columns that make the row's name, and sets @next to the one after them. */
static MgPjdumpColumn
take_name (Reader *self, guint *next)
{
  const MgPjdumpRow *row = self->row;
  const MgPjdumpColumn *first = &self->columns[row->name_column];
  guint n_left = row->n_columns - row->name_column;
  guint n_after = row->kind == MG_PJDUMP_LINK ? COLUMNS_AFTER_LINK_VALUE : 0;
  gboolean is_guess = FALSE;
  guint n = 1;

  if (row->is_spaced && row->n_columns != self->headings->len)
    n = mg_pjdump_columns_measure_name (first, n_left, n_after, &is_guess);
  if (is_guess && self->headings->len > row->name_column + 1 + n_after)
    n = 1;
  else if (is_guess)
    mg_builder_note (self->builder, MG_REPAIR_AMBIGUOUS, self->line, NULL);

  /* Links of older dumps have no key, but always their ends. */
  if (row->kind == MG_PJDUMP_LINK)
    n = MIN (n, n_left - 2);
  *next = row->name_column + n;
  return (MgPjdumpColumn){ first->text, first[n - 1].text + first[n - 1].length - first->text };
}

static guint
get_numbered_field (Reader *self, guint index)
{
  while (self->numbered_fields->len <= index)
    {
      g_autofree char *name = g_strdup_printf ("Field %u", self->numbered_fields->len + 1);
      guint field = mg_builder_add_field_name (self->builder, name);

      g_array_append_val (self->numbered_fields, field);
    }
  return g_array_index (self->numbered_fields, guint, index);
}

static void
add_field (Reader *self, guint field, guint column)
{
  if (self->columns[column].length > 0)
    mg_builder_add_field (self->builder, field, self->columns[column].text,
                          self->columns[column].length);
}

static MgFields
take_fields (Reader *self, guint first)
{
  for (guint i = first; i < MIN (self->row->n_columns, MAX_FIELDS); i++)
    add_field (self,
               i < self->headings->len ? g_array_index (self->headings, guint, i)
                                       : get_numbered_field (self, i - first),
               i);
  return mg_builder_take_fields (self->builder);
}

static guint32
get_type (Reader *self, MgPjdumpColumn name)
{
  MgKind kind = (MgKind) self->row->kind;
  MgTableEntry *entry = mg_names_get (&self->types, kind, name.text, name.length);

  if (entry->numbers[0] == MG_NONE)
    {
      g_autofree char *text = g_strndup (name.text, name.length);

      entry->numbers[0] = mg_builder_add_type (self->builder, kind, text, MG_NO_COLOR);
    }
  return entry->numbers[0];
}

static guint32
get_value (Reader *self, guint32 type, MgPjdumpColumn name)
{
  guint32 value;

  g_string_append_len (g_string_truncate (self->name, 0), name.text, name.length);
  value = mg_builder_add_value (self->builder, type, self->name->str, MG_NO_COLOR);
  if (value >= self->n_values)
    {
      self->n_values = value + 1;
      g_ptr_array_add (self->value_names, g_strdup (self->name->str));
    }
  return value;
}

static void
add_link (Reader *self, MgTime start, MgTime end)
{
  guint column = self->row->name_column;
  guint32 type = get_type (self, self->columns[MG_PJDUMP_COLUMN_TYPE]);
  MgPjdumpColumn within = self->columns[MG_PJDUMP_COLUMN_CONTAINER];
  MgLink link = { start, end };

  /* StarPU gives a message its size as its value. */
  if (column < self->headings->len &&
      g_array_index (self->headings, guint, column) == self->size_field)
    add_field (self, self->size_field, column);

  link.value = get_value (self, type, take_name (self, &column));
  link.container = mg_pjdump_containers_refer (self->containers, within, self->line);
  link.from = mg_pjdump_containers_refer (self->containers, self->columns[column++], self->line);
  link.to = mg_pjdump_containers_refer (self->containers, self->columns[column++], self->line);
  if (column < self->row->n_columns)
    add_field (self, self->key_field, column++);
  link.fields = take_fields (self, column);
  mg_builder_add_link (self->builder, &link, self->line);
}

static void
add_record (Reader *self, MgTime start, MgTime end)
{
  const MgPjdumpRow *row = self->row;
  guint32 container = mg_pjdump_containers_use (
      self->containers, row, self->columns[MG_PJDUMP_COLUMN_CONTAINER], self->line);
  MgPjdumpColumn type_name = self->columns[MG_PJDUMP_COLUMN_TYPE];
  guint next = row->n_columns;
  MgPjdumpColumn name = row->kind != MG_PJDUMP_VARIABLE ? take_name (self, &next) : type_name;
  MgFields fields = next < row->n_columns ? take_fields (self, next) : 0;
  MgLaneBuilder *lane;
  guint32 type;

  /* The converter for Dimemas, which declares other containers than it uses, has no types. */
  if (row->kind == MG_PJDUMP_STATE && mg_pjdump_containers_is_stray (self->containers, container) &&
      name.length == type_name.length && memcmp (name.text, type_name.text, name.length) == 0)
    type_name = (MgPjdumpColumn){ "State", strlen ("State") };
  type = get_type (self, type_name);
  lane = mg_builder_get_lane (self->builder, container, type);
  mg_lane_builder_expect_disorder (lane);

  if (row->kind == MG_PJDUMP_VARIABLE)
    mg_lane_builder_set_amount (lane, start, row->number, self->line);
  else if (row->kind == MG_PJDUMP_EVENT)
    mg_lane_builder_add_event (lane, start, get_value (self, type, name), fields, self->line);
  else if (!(row->number >= 1))
    mg_lane_builder_add_state (lane, start, end, get_value (self, type, name), fields, self->line);
  else
    MG_APPEND (self->store, &self->inner_states, InnerState) = (InnerState){
      MIN (row->number, MG_MAX_NESTING), lane, row->start, row->end, fields, self->line,
      get_value (self, type, name),
    };
}

static gboolean
add_timed_row (Reader *self, GError **error)
{
  MgTime start, end;
  gint64 ticks_per_unit;

  /* Making room for the end can change the meaning of the start. */
  do
    {
      ticks_per_unit = self->clock.ticks_per_unit;
      if (!mg_text_clock_convert (&self->clock, self->row->start, self->line, &start) ||
          !mg_text_clock_convert (&self->clock, self->row->end, self->line, &end))
        return mg_input_fail (self->input, self->line, error,
                              _ ("The time is too far from the others to be kept"));
    }
  while (ticks_per_unit != self->clock.ticks_per_unit);

  if (self->row->kind == MG_PJDUMP_LINK)
    add_link (self, start, end);
  else
    add_record (self, start, end);
  return TRUE;
}

static gboolean
refuse_row (Reader *self, GError **error)
{
  const MgPjdumpRow *row = self->row;
  g_autofree char *word = NULL;
  g_autofree char *cause = NULL;

  if (row->fault == MG_PJDUMP_FAULT_NO_NUMBER)
    {
      const MgPjdumpColumn *column = &self->columns[row->name_column];

      word = g_strndup (column->text, MIN (column->length, MAX_QUOTED_LENGTH));
      cause = g_strdup_printf (_ ("Column %u holds “%s” where pj_dump puts a finite number; put "
                                  "quotes around names that hold commas"),
                               row->name_column + 1, word);
    }
  else if (row->fault == MG_PJDUMP_FAULT_OPEN_QUOTE)
    {
      cause = g_strdup (_ ("A quote is opened and not closed"));
    }
  else
    {
      cause = g_strdup (_ ("The row has fewer columns than pj_dump gives one of its kind"));
    }
  return mg_importer_refuse_line (self->input, self->line, row->whole.text, row->whole.length,
                                  cause, error);
}

/* A last line with no newline may have been cut inside its name. That shows when the name is new,
 * and is the start of a known one. */
static gboolean
is_cut (Reader *self)
{
  const MgPjdumpColumn *last;
  gboolean starts_known = FALSE;

  if (self->row->fault != MG_PJDUMP_FAULT_NONE || self->row->kind == MG_PJDUMP_UNKNOWN)
    return self->has_rows;
  if (self->row->kind != MG_PJDUMP_STATE && self->row->kind != MG_PJDUMP_EVENT)
    return FALSE;

  last = &self->columns[self->row->name_column];
  for (guint i = 0; i < self->value_names->len; i++)
    {
      const char *known = g_ptr_array_index (self->value_names, i);

      if (strncmp (known, last->text, last->length) != 0)
        continue;
      if (strlen (known) == last->length)
        return FALSE;
      starts_known = TRUE;
    }
  return starts_known && self->row->name_column + 1 == self->row->n_columns;
}

/* Whether a line before the first row is a title or a header, and not a damaged row. */
static gboolean
is_title (const MgPjdumpRow *row)
{
  g_autofree char *text = g_strndup (row->whole.text, row->whole.length);

  return !g_regex_match_simple ("^([^,;\\t]*[,;\\t]){3}[ \"]*-?\\d", text, G_REGEX_RAW, 0);
}

static gboolean
apply_row (Reader *self, GError **error)
{
  const MgPjdumpRow *row = self->row;
  guint next;

  if (row->fault != MG_PJDUMP_FAULT_NONE)
    return refuse_row (self, error);

  self->has_rows |= row->kind < MG_PJDUMP_HEADER;
  if (row->kind == MG_PJDUMP_HEADER)
    read_header (self);
  else if (row->kind == MG_PJDUMP_CONTAINER)
    mg_pjdump_containers_declare (self->containers, row, self->columns, take_name (self, &next));
  else if (row->kind != MG_PJDUMP_UNKNOWN)
    return add_timed_row (self, error);
  else if (self->has_rows || !is_title (row))
    mg_builder_note (self->builder, MG_REPAIR_UNKNOWN_RECORD, self->line, NULL);
  return TRUE;
}

static gboolean
apply_chunk (MgChunk *chunk, guint64 *n_lines, gpointer data, GError **error)
{
  const MgPjdumpScan *scan = chunk->scanned;
  Reader *self = data;

  for (guint i = 0; i < scan->rows->len; i++)
    {
      self->row = &g_array_index (scan->rows, MgPjdumpRow, i);
      self->columns = &g_array_index (scan->columns, MgPjdumpColumn, self->row->first_column);
      self->line = *n_lines + self->row->line;
      if (chunk->unterminated && is_cut (self))
        mg_builder_note (self->builder, MG_REPAIR_TRUNCATED, self->line, NULL);
      else if (!apply_row (self, error))
        return FALSE;
    }
  *n_lines += scan->n_lines;
  return TRUE;
}

static void
add_inner_states (Reader *self)
{
  const MgClock *clock = mg_builder_get_clock (self->builder);
  const InnerState *states;

  mg_column_sort (&self->inner_states, sizeof (InnerState), NULL);
  states = self->inner_states.data;
  for (gsize i = 0; i < MG_LENGTH (&self->inner_states, InnerState); i++)
    mg_lane_builder_add_state (states[i].lane, mg_clock_from_decimal (clock, states[i].start),
                               mg_clock_from_decimal (clock, states[i].end), states[i].value,
                               states[i].fields, states[i].line);
}

static gboolean
read_file (Reader *self, MgInput *input, MgProgress *progress, GError **error)
{
  static const MgChunkFuncs funcs = { mg_pjdump_scan_new, mg_pjdump_scan_free, mg_pjdump_scan_run,
                                      apply_chunk };

  self->input = input;
  self->has_rows = FALSE;
  g_array_set_size (self->headings, 0);
  return mg_chunks_read (input, self->builder, &funcs, self, progress, error);
}

static gboolean
read_pjdump (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GPtrArray) value_names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) headings = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) numbered_fields = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (MgStore) store = mg_store_new ();
  Reader self = {
    .builder = builder,
    .containers = mg_pjdump_containers_new (builder),
    .name = name,
    .value_names = value_names,
    .headings = headings,
    .numbered_fields = numbered_fields,
    .size_field = mg_builder_add_field_name (builder, MG_FIELD_SIZE),
    .key_field = mg_builder_add_field_name (builder, MG_FIELD_KEY),
    .store = store,
  };
  gboolean done;

  mg_text_clock_init (&self.clock, builder);
  done = read_file (&self, input, reading->progress, error);
  for (const char *const *path = reading->paths + 1; done && *path != NULL; path++)
    {
      g_autoptr (MgInput) next = mg_importer_open (&mg_pjdump_importer, reading, *path, error);

      done = next != NULL && read_file (&self, next, reading->progress, error);
    }
  if (done)
    {
      add_inner_states (&self);
      mg_pjdump_containers_finish (self.containers, &self.clock);
    }

  mg_store_discard (store, &self.inner_states);
  mg_pjdump_containers_free (self.containers);
  mg_table_clear (&self.types);

  return done;
}

const MgImporter mg_pjdump_importer = { "pjdump", sniff_pjdump, read_pjdump, TRUE };
