/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "import/mg-importer.h"
#include "import/paje/mg-paje-reader.h"

#define MAX_QUOTED_LENGTH 40

static gboolean
sniff_paje (const char *head, gsize length)
{
  return g_regex_match_simple ("^[ \\t\\xC2\\xA0]*%[ \\t\\xC2\\xA0]*EventDef", head,
                               G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

static gboolean
is_conflict_marker (const char *text)
{
  return g_str_has_prefix (text, "<<<<<<<") || g_str_has_prefix (text, "=======") ||
         g_str_has_prefix (text, ">>>>>>>");
}

static gboolean
explain_stop (MgPajeReader *self, const MgPajeScan *scan, const char *text, GError **error)
{
  g_autofree char *word = g_strndup (scan->stop_text, MIN (scan->stop_length, MAX_QUOTED_LENGTH));
  const char *event = scan->stop_event != NULL ? scan->stop_event->name : NULL;
  guint64 line = self->n_lines;

  if (is_conflict_marker (text))
    return mg_input_fail (
        self->input, line, error,
        _ ("This is a merge conflict marker, so the file mixes two versions; keep one of them"));

  switch (scan->stop)
    {
    case MG_PAJE_STOP_UNKNOWN_EVENT:
      return mg_input_fail (self->input, line, error,
                            _ ("The line starts with “%s”, which the header does not define as an "
                               "event; a comment starts with #"),
                            word);
    case MG_PAJE_STOP_OPEN_QUOTE:
      return mg_input_fail (self->input, line, error, _ ("A quote is opened and not closed"));
    case MG_PAJE_STOP_FEW_FIELDS:
      return mg_input_fail (self->input, line, error,
                            _ ("The line has fewer fields than the header gives %s"), event);
    case MG_PAJE_STOP_MANY_FIELDS:
      return mg_input_fail (self->input, line, error,
                            _ ("The line has more fields than the header gives %s, from “%s” on; "
                               "put quotes around names that hold spaces"),
                            event, word);
    case MG_PAJE_STOP_BAD_TIME:
      return mg_input_fail (
          self->input, line, error,
          _ ("“%s” stands where the header puts the time, and is not a finite number"), word);
    default:
      return mg_input_fail (
          self->input, line, error,
          _ ("“%s” stands where the header puts the variable’s value, and is not a number"), word);
    }
}

/* Deals with the line that a scan stopped at. */
static gboolean
apply_stop (MgPajeReader *self, const MgPajeScan *scan, const char *text, gboolean may_be_cut,
            GError **error)
{
  if (!mg_importer_check_line (self->input, self->n_lines, text, strlen (text), error))
    return FALSE;

  if (scan->stop == MG_PAJE_STOP_HEADER)
    return mg_paje_header_add_line (self->header, scan->stop_text, self->n_lines, self->input,
                                    self->builder, error);
  if (!may_be_cut)
    return explain_stop (self, scan, text, error);
  mg_builder_note (self->builder, MG_REPAIR_TRUNCATED, self->n_lines, NULL);
  return TRUE;
}

static gboolean
apply_lines (MgPajeReader *self, MgChunk *chunk, GError **error)
{
  MgPajeScan *scan = chunk->scanned;

  while (mg_paje_apply_records (self, scan, error))
    {
      char *text = chunk->text + scan->stop_offset;
      char *end;

      self->n_lines += scan->n_records;
      if (scan->stop == MG_PAJE_STOP_NONE)
        return TRUE;

      /* The scan may have run ahead of the definition that it needed. */
      if (scan->stop == MG_PAJE_STOP_UNKNOWN_EVENT && scan->ran_ahead)
        {
          mg_paje_scan_run (scan, chunk, scan->stop_offset, self->header);
          continue;
        }

      end = memchr (text, '\n', chunk->size - scan->stop_offset);
      *end = '\0';
      self->n_lines++;
      if (!apply_stop (self, scan, text, chunk->unterminated, error))
        return FALSE;
      mg_paje_scan_run (scan, chunk, end + 1 - chunk->text, self->header);
    }
  return FALSE;
}

typedef struct
{
  char *text;
  gboolean is_known;
  gboolean starts_known;
} LastWord;

static void
compare_last_word (gpointer known, gpointer unused, gpointer data)
{
  LastWord *word = data;

  if (g_str_equal (known, word->text))
    word->is_known = TRUE;
  else if (g_str_has_prefix (known, word->text))
    word->starts_known = TRUE;
}

/* A last line with no newline may have been cut inside its last word. That shows when the word is
 * the start of a known one: the line is dropped, unless the word is known itself. */
static gboolean
check_last_word (MgPajeReader *self, const MgChunk *line)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  g_autofree char *text = NULL;
  gsize start = line->size - 1;
  LastWord word = { 0 };

  while (start > 0 && (guchar) line->text[start - 1] > ' ')
    start--;
  word.text = text = g_strndup (line->text + start, line->size - 1 - start);
  if (text[0] == '\0' || g_str_has_suffix (text, "\""))
    return TRUE;

  mg_paje_types_list_words (self->types, tables);
  mg_paje_containers_list_words (self->containers, tables);
  for (guint i = 0; i < tables->len; i++)
    g_hash_table_foreach (g_ptr_array_index (tables, i), compare_last_word, &word);
  for (guint32 i = 0; i < mg_builder_count_values (self->builder); i++)
    compare_last_word ((gpointer) mg_builder_get_value_name (self->builder, i), NULL, &word);

  if (word.starts_known)
    mg_builder_note (self->builder, MG_REPAIR_TRUNCATED, self->n_lines + 1, NULL);
  return word.is_known || !word.starts_known;
}

static void
scan_chunk (MgChunk *chunk, gpointer data)
{
  const MgPajeReader *self = data;
  MgPajeScan *scan = chunk->scanned;

  mg_paje_scan_run (scan, chunk, 0, self->header);
  scan->ran_ahead = TRUE;
}

static gboolean
apply_chunk (MgChunk *chunk, guint64 *n_lines, gpointer data, GError **error)
{
  MgPajeReader *self = data;
  MgPajeScan *scan = chunk->scanned;
  gboolean applied = TRUE;

  self->text = chunk->text;
  /* A last line has to be judged by the whole header, which its scan may have run ahead of. */
  if (scan->generation != self->header->generation || chunk->unterminated)
    mg_paje_scan_run (scan, chunk, 0, self->header);
  if (!chunk->unterminated || scan->n_records == 0 ||
      mg_paje_record_get_action (scan->records) == MG_PAJE_NOTHING || check_last_word (self, chunk))
    applied = apply_lines (self, chunk, error);
  *n_lines = self->n_lines;
  return applied;
}

/* The format has no unit, but SimGrid signs its traces and always writes seconds. */
static void
recognize_unit (MgInput *input, MgBuilder *builder)
{
  MgClock clock = *mg_builder_get_clock (builder);
  gsize length;

  clock.in_seconds = g_str_has_prefix (mg_input_get_head (input, &length),
                                       "#This file was generated using SimGrid");
  mg_builder_set_clock (builder, &clock);
}

static gboolean
read_paje (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  static const MgChunkFuncs funcs = { (gpointer (*) (void)) mg_paje_scan_new,
                                      (GDestroyNotify) mg_paje_scan_free, scan_chunk, apply_chunk };
  g_autoptr (MgPajeHeader) header = mg_paje_header_new ();
  MgPajeReader reader = { header, input, builder, mg_paje_types_new (builder) };
  gboolean done;

  reader.containers = mg_paje_containers_new (builder, reader.types);
  mg_text_clock_init (&reader.clock, builder);

  done = mg_chunks_read (input, builder, &funcs, &reader, reading->progress, error);
  if (done)
    {
      /* Creations come last in settling the clock, as tracers put them at 0 whatever their epoch.
       */
      if (reader.clock.ticks_per_unit == 0 || reader.last_creation.whole > reader.clock.origin)
        mg_text_clock_fit (&reader.clock, reader.last_creation);
      mg_paje_containers_finish (reader.containers);
      recognize_unit (input, builder);
      if (header->open_block->len > 0)
        mg_builder_note (builder, MG_REPAIR_TRUNCATED, reader.n_lines, NULL);
    }

  mg_paje_forget_words (&reader);
  mg_paje_containers_free (reader.containers);
  mg_paje_types_free (reader.types);
  return done;
}

const MgImporter mg_paje_importer = { "paje", sniff_paje, read_paje };
