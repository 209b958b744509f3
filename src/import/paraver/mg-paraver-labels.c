/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paraver/mg-paraver-labels.h"

#include "util/mg-table.h"

#define MAX_PRECISION 18

/* The lists that names belong to. Each EVENT_TYPE block's values make a further one. */
enum
{
  LIST_NONE,
  LIST_STATES,
  LIST_COLORS,
  LIST_EVENTS,
  LIST_ROWS,
  LIST_FIRST_VALUES = LIST_ROWS + MG_PARAVER_N_LEVELS
};

struct _MgParaverLabels
{
  GPtrArray *texts; /* of the files, which the names point into */
  GPtrArray *events;
  MgTable names; /* by list and number */
  gboolean has_pcf;

  /* While reading. */
  guint32 list;
  guint32 n_lists;
  guint first_of_block;
  guint64 n_rows;
};

typedef void (*LineFunc) (MgParaverLabels *self, char *line);

static gpointer
look_up (MgParaverLabels *self, guint32 list, guint64 number)
{
  const MgTableEntry *entry = mg_table_find (&self->names, list, number);

  return entry != NULL ? entry->pointer : NULL;
}

static void
add (MgParaverLabels *self, guint64 number, gpointer label)
{
  if (self->list != LIST_NONE && mg_table_find (&self->names, self->list, number) == NULL)
    mg_table_add (&self->names, self->list, number)->pointer = label;
}

static gboolean
take_word (char **text, const char *word)
{
  gsize length = strlen (word);

  if (g_ascii_strncasecmp (*text, word, length) != 0 || g_ascii_isgraph ((*text)[length]))
    return FALSE;
  *text += length + strspn (*text + length, " \t");
  return TRUE;
}

static guint64
take_number (char **text)
{
  guint64 number = g_ascii_strtoull (*text, text, 10);

  *text += strspn (*text, " \t,{");
  return number;
}

static void
read_heading (MgParaverLabels *self, char *line)
{
  if (take_word (&line, "VALUES"))
    {
      self->list = self->n_lists++;
      for (; self->first_of_block < self->events->len; self->first_of_block++)
        ((MgParaverEventLabel *) self->events->pdata[self->first_of_block])->values = self->list;
    }
  else if (take_word (&line, "PRECISION"))
    {
      guint64 precision = take_number (&line);

      for (; self->first_of_block < self->events->len; self->first_of_block++)
        ((MgParaverEventLabel *) self->events->pdata[self->first_of_block])->precision =
            MIN (precision, MAX_PRECISION);
    }
  else
    {
      self->first_of_block = self->events->len;
      self->list = take_word (&line, "STATES")         ? LIST_STATES
                   : take_word (&line, "STATES_COLOR") ? LIST_COLORS
                   : take_word (&line, "EVENT_TYPE")   ? LIST_EVENTS
                                                       : LIST_NONE;
    }
}

static void
read_pcf_line (MgParaverLabels *self, char *line)
{
  guint64 number;

  if (g_ascii_isalpha (line[0]))
    read_heading (self, line);
  if (!g_ascii_isdigit (line[line[0] == '-']))
    return;

  number = g_ascii_strtoull (line, &line, 10);
  line += strspn (line, " \t");
  if (self->list == LIST_EVENTS)
    {
      /* The first number only picks a gradient. */
      MgParaverEventLabel *event = g_new0 (MgParaverEventLabel, 1);

      add (self, take_number (&line), event);
      event->name = line;
      g_ptr_array_add (self->events, event);
    }
  else if (line[0] != '\0')
    {
      add (self, number, line);
    }
}

/* A blank line is a row with no name, or else it comes after all of its level's rows. */
static void
read_row_line (MgParaverLabels *self, char *line)
{
  static const char *const levels[MG_PARAVER_N_LEVELS] = { "APPL", "TASK", "THREAD", "NODE" };
  char *rest = line;

  if (!take_word (&rest, "LEVEL") || strcasestr (rest, "SIZE") == NULL)
    {
      if (line[0] != '\0')
        add (self, self->n_rows, line);
      self->n_rows += line[0] != '\0' || self->list != LIST_ROWS + MG_PARAVER_THREAD;
      return;
    }

  self->list = LIST_NONE;
  self->n_rows = 0;
  for (int level = 0; level < MG_PARAVER_N_LEVELS; level++)
    if (take_word (&rest, levels[level]))
      self->list = LIST_ROWS + level;
}

/* "run.prv.gz" has "run.pcf" beside it, or "run.pcf.gz". */
static char *
find_sibling (MgReading *reading, const char *trace_path, const char *extension)
{
  const char *name = strrchr (trace_path, '/') != NULL ? strrchr (trace_path, '/') : trace_path;
  const char *prv = g_strrstr (name, ".prv");
  const char *dot = prv != NULL ? prv : strrchr (name, '.');
  g_autofree char *stem =
      g_strndup (trace_path, dot != NULL ? dot - trace_path : (gssize) strlen (trace_path));
  g_autofree char *plain = g_strconcat (stem, extension, NULL);
  g_autofree char *packed = g_strconcat (plain, prv != NULL ? prv + strlen (".prv") : "", NULL);

  mg_reading_depend (reading, plain);
  mg_reading_depend (reading, packed);
  if (!g_file_test (plain, G_FILE_TEST_EXISTS) && g_file_test (packed, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&packed);
  return g_steal_pointer (&plain);
}

static gboolean
read_file (MgParaverLabels *self, const char *path, LineFunc read_line, MgBuilder *builder,
           GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (MgInput) input = NULL;
  GByteArray *text;
  GBytes *bytes;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      mg_builder_note (builder, MG_REPAIR_MISSING_FILE, 0, name);
      return TRUE;
    }
  input = mg_input_open (path, NULL, error);
  bytes = input != NULL ? mg_input_read_all (input, error) : NULL;
  if (bytes == NULL)
    return FALSE;

  text = g_byte_array_append (g_bytes_unref_to_array (bytes), (const guint8 *) "", 1);
  g_ptr_array_add (self->texts, text);
  self->list = LIST_NONE;
  for (char *rest = (char *) text->data; rest != NULL;)
    read_line (self, g_strstrip (strsep (&rest, "\n")));
  return TRUE;
}

MgParaverLabels *
mg_paraver_labels_load (MgReading *reading, MgInput *trace, MgBuilder *builder, GError **error)
{
  g_autoptr (MgParaverLabels) self = g_new0 (MgParaverLabels, 1);
  g_autofree char *pcf = find_sibling (reading, mg_input_get_path (trace), ".pcf");
  g_autofree char *row = find_sibling (reading, mg_input_get_path (trace), ".row");

  self->texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_byte_array_unref);
  self->events = g_ptr_array_new_with_free_func (g_free);
  self->n_lists = LIST_FIRST_VALUES;
  if (!read_file (self, pcf, read_pcf_line, builder, error))
    return NULL;
  self->has_pcf = self->texts->len > 0;
  if (!read_file (self, row, read_row_line, builder, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
mg_paraver_labels_free (MgParaverLabels *self)
{
  g_ptr_array_unref (self->texts);
  g_ptr_array_unref (self->events);
  mg_table_clear (&self->names);
  g_free (self);
}

gboolean
mg_paraver_labels_has_pcf (MgParaverLabels *self)
{
  return self->has_pcf;
}

const char *
mg_paraver_labels_get_state (MgParaverLabels *self, guint64 state)
{
  return look_up (self, LIST_STATES, state);
}

MgColor
mg_paraver_labels_get_state_color (MgParaverLabels *self, guint64 state)
{
  char *text = look_up (self, LIST_COLORS, state);
  MgColor color = 0;

  if (text == NULL || *text++ != '{')
    return MG_NO_COLOR;
  for (int i = 0; i < 3; i++)
    color = color << 8 | (take_number (&text) & 0xFF);
  return *text == '}' ? color : MG_NO_COLOR;
}

const MgParaverEventLabel *
mg_paraver_labels_get_event (MgParaverLabels *self, guint64 type)
{
  return look_up (self, LIST_EVENTS, type);
}

const char *
mg_paraver_labels_get_value (MgParaverLabels *self, const MgParaverEventLabel *event, guint64 value)
{
  return event != NULL ? look_up (self, event->values, value) : NULL;
}

const char *
mg_paraver_labels_get_row (MgParaverLabels *self, MgParaverLevel level, guint64 index)
{
  return look_up (self, LIST_ROWS + level, index);
}
