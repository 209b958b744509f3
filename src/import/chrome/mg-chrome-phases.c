/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/chrome/mg-chrome-phases.h"

#include "import/mg-names.h"

/* In microseconds: the year 2112, which leaves room to add and subtract times. */
#define MAX_TIME G_GINT64_CONSTANT (4500000000000000)
/* Some tracers make up a name for every argument. */
#define MAX_FIELD_NAMES 4096

#define TEXT(event, span) (event)->text->str + (span).offset, (span).length
#define MEMBER(event, key) TEXT (event, (event)->members[MG_CHROME_KEY_##key])
#define HAS(event, key) ((event)->members[MG_CHROME_KEY_##key].length > 0)

void
mg_chrome_phases_clear (MgChromePhases *self)
{
  mg_table_clear (&self->field_of_name);
}

gboolean
mg_chrome_parse_time (const char *text, gsize length, gint64 *time)
{
  const gint64 nanosecond = MG_DECIMAL_ONE / 1000;
  MgDecimal decimal;

  if (!mg_decimal_parse (text, length, &decimal) || decimal.whole > MAX_TIME ||
      decimal.whole < -MAX_TIME)
    return FALSE;
  *time = decimal.whole * 1000 + (decimal.fraction + nanosecond / 2) / nanosecond;
  return TRUE;
}

static inline gboolean
is (const char *text, gsize length, const char *word)
{
  return length == strlen (word) && memcmp (text, word, length) == 0;
}

static const MgChromeArgument *
find_argument (const MgChromeEvent *event, const char *name)
{
  for (guint i = 0; i < event->arguments->len; i++)
    {
      const MgChromeArgument *argument = &g_array_index (event->arguments, MgChromeArgument, i);

      if (is (TEXT (event, argument->name), name))
        return argument;
    }
  return NULL;
}

static MgFields
take_fields (MgChromePhases *self, MgChromeFile *file, const MgChromeEvent *event)
{
  for (guint i = 0; i < MIN (event->arguments->len, MG_CHROME_MAX_ARGUMENTS); i++)
    {
      const MgChromeArgument *argument = &g_array_index (event->arguments, MgChromeArgument, i);
      MgTableEntry *entry = mg_names_get (&self->field_of_name, 0, TEXT (event, argument->name));

      if (entry->numbers[0] == MG_NONE)
        {
          g_autofree char *name = g_strndup (TEXT (event, argument->name));

          if (self->field_of_name.n_entries > MAX_FIELD_NAMES)
            {
              mg_table_remove (&self->field_of_name, entry);
              continue;
            }
          entry->numbers[0] = mg_builder_add_field_name (file->builder, name);
        }
      mg_builder_add_field (file->builder, entry->numbers[0], TEXT (event, argument->value));
    }
  return mg_builder_take_fields (file->builder);
}

static guint32
get_process (MgChromeFile *file, const MgChromeEvent *event)
{
  return mg_chrome_file_get_track (file, 0, MEMBER (event, PID));
}

static guint32
get_thread (MgChromeFile *file, const MgChromeEvent *event)
{
  return mg_chrome_file_get_track (file, get_process (file, event), MEMBER (event, TID));
}

static void
take_metadata (MgChromeFile *file, const MgChromeEvent *event)
{
  gboolean is_labels = is (MEMBER (event, NAME), "process_labels");
  gboolean of_process = is_labels || is (MEMBER (event, NAME), "process_name");
  const MgChromeArgument *argument = find_argument (event, is_labels ? "labels" : "name");
  MgChromeTrack *track;
  char **text;

  if (argument == NULL || !(of_process || is (MEMBER (event, NAME), "thread_name")))
    return;
  track = mg_chrome_file_peek_track (file, of_process ? get_process (file, event)
                                                      : get_thread (file, event));
  text = is_labels ? &track->labels : &track->name;
  g_free (*text);
  *text = g_strndup (TEXT (event, argument->value));
}

static void
append_wrapped (GString *name, const char *before, const char *text, int length, const char *after)
{
  g_string_append_printf (name, "%s%.*s%s", before, length, text, after);
}

/* Each argument is a series of its own, and belongs to the process. */
static void
take_counter (MgChromeFile *file, const MgChromeEvent *event, MgChromeRecord record)
{
  g_autoptr (GString) name = g_string_new_len (MEMBER (event, NAME));
  gsize stem;

  if (HAS (event, ID))
    append_wrapped (name, "[", MEMBER (event, ID), "]");
  stem = name->len;
  record.phase = MG_CHROME_COUNTER;
  record.track = get_process (file, event);

  for (guint i = 0; i < event->arguments->len; i++)
    {
      const MgChromeArgument *series = &g_array_index (event->arguments, MgChromeArgument, i);

      g_string_truncate (name, stem);
      if (!is (TEXT (event, series->name), "value"))
        append_wrapped (name, " ", TEXT (event, series->name), "");
      record.name = mg_chrome_file_get_name (file, name->str, name->len);
      if (mg_decimal_parse_double (TEXT (event, series->value), &record.amount))
        mg_chrome_file_add (file, &record);
      else
        mg_builder_note (file->builder, MG_REPAIR_NOT_FINITE, event->line, name->str);
    }
}

static guint64
hash_id (MgChromeFile *file, const MgChromeEvent *event, gboolean with_name)
{
  guint64 id =
      mg_hash_bytes (MEMBER (event, SCOPE), mg_hash_bytes (MEMBER (event, CAT), with_name));

  if (with_name)
    id = mg_hash_bytes (MEMBER (event, NAME), id);
  if (HAS (event, LOCAL_ID))
    return mg_hash_bytes (MEMBER (event, LOCAL_ID), id + get_process (file, event));
  return mg_hash_bytes (MEMBER (event, ID), id);
}

/* A slice may itself be an end of a flow. */
static void
take_bound_flow (MgChromeFile *file, const MgChromeEvent *event, MgChromeRecord record)
{
  gboolean arrives = is (MEMBER (event, FLOW_IN), "true");
  gboolean leaves = is (MEMBER (event, FLOW_OUT), "true");

  record.id = mg_hash_bytes (MEMBER (event, BIND_ID), 0);
  record.phase = !arrives ? MG_CHROME_FLOW_START
                 : leaves ? MG_CHROME_FLOW_STEP
                          : MG_CHROME_FLOW_END;
  if (arrives || leaves)
    mg_chrome_file_add (file, &record);
}

/* clang ends its file with the sum of each activity, as a slice on a thread that never was. */
static gboolean
is_sum (const MgChromeEvent *event, const MgChromeRecord *record)
{
  return record->time == 0 && find_argument (event, "avg ms") != NULL &&
         g_str_has_prefix (event->text->str + event->members[MG_CHROME_KEY_NAME].offset, "Total ");
}

static gboolean
find_slice_end (MgChromeFile *file, const MgChromeEvent *event, MgChromeRecord *record)
{
  /* Time on the processor is the next best thing to a duration. */
  gboolean uses_cpu_time = !HAS (event, DUR) && !is (MEMBER (event, TDUR), "0");
  MgChromeSpan text = event->members[uses_cpu_time ? MG_CHROME_KEY_TDUR : MG_CHROME_KEY_DUR];
  gint64 duration;

  /* Some tracers give -1 for a slice that has not ended. */
  record->phase = MG_CHROME_OPEN_SLICE;
  if (text.length == 0 || is (TEXT (event, text), "-1"))
    return TRUE;

  if (!mg_chrome_parse_time (TEXT (event, text), &duration) ||
      ABS (record->time + duration) > MAX_TIME * 1000)
    {
      mg_builder_note (file->builder, MG_REPAIR_NOT_FINITE, event->line, NULL);
      return FALSE;
    }
  record->phase = MG_CHROME_SLICE;
  record->end = record->time + duration;
  return !is_sum (event, record);
}

/* Fills in what @record has by its @letter. FALSE if there is to be no record. */
static gboolean
describe (MgChromeFile *file, const MgChromeEvent *event, char letter, MgChromeRecord *record)
{
  switch (letter)
    {
    case 'X':
      return find_slice_end (file, event, record);
    case 'B':
    case 'E':
      record->phase = letter == 'B' ? MG_CHROME_BEGIN : MG_CHROME_END;
      return TRUE;
    case 'b':
    case 'e':
    case 'S':
    case 'F':
      record->phase = letter == 'b' || letter == 'S' ? MG_CHROME_ASYNC_BEGIN : MG_CHROME_ASYNC_END;
      record->id = hash_id (file, event, g_ascii_isupper (letter));
      return TRUE;
    case 's':
    case 't':
    case 'f':
      record->phase = letter == 's'   ? MG_CHROME_FLOW_START
                      : letter == 't' ? MG_CHROME_FLOW_STEP
                                      : MG_CHROME_FLOW_END;
      record->id = hash_id (file, event, TRUE);
      return TRUE;
    case 'P':
      record->phase = MG_CHROME_SAMPLE;
      return TRUE;
    case 'N':
    case 'O':
    case 'D':
      record->phase = MG_CHROME_OBJECT;
      return TRUE;
    default:
      record->phase = MG_CHROME_INSTANT;
      if (is (MEMBER (event, S), "g") || !(HAS (event, PID) || HAS (event, TID)))
        record->track = 0;
      else if (is (MEMBER (event, S), "p") || !HAS (event, TID))
        record->track = get_process (file, event);
      return TRUE;
    }
}

static void
take_timed (MgChromePhases *self, MgChromeFile *file, const MgChromeEvent *event, char letter)
{
  MgChromeRecord record = { .line = MIN (event->line, G_MAXUINT32) };

  if (!mg_chrome_parse_time (MEMBER (event, TS), &record.time))
    {
      mg_builder_note (file->builder, HAS (event, TS) ? MG_REPAIR_NOT_FINITE : MG_REPAIR_BAD_RECORD,
                       event->line, NULL);
      return;
    }
  if (letter == 'C')
    {
      take_counter (file, event, record);
      return;
    }

  record.track = get_thread (file, event);
  if (!describe (file, event, letter, &record))
    return;
  record.name = mg_chrome_file_get_name (file, MEMBER (event, NAME));
  if (HAS (event, BIND_ID))
    take_bound_flow (file, event, record);
  if (event->arguments->len > 0)
    record.fields = take_fields (self, file, event);
  mg_chrome_file_add (file, &record);
}

void
mg_chrome_phases_take (MgChromePhases *self, MgChromeFile *file, const MgChromeEvent *event)
{
  MgChromeSpan phase = event->members[MG_CHROME_KEY_PH];
  char letter = phase.length == 1 ? event->text->str[phase.offset] : '\0';

  if (letter == 'M')
    {
      take_metadata (file, event);
    }
  else if (letter != '\0' && strchr ("XBEbeSFstfPNODCiIRnTp", letter) != NULL)
    {
      take_timed (self, file, event, letter);
    }
  /* Memory dumps, clock marks, contexts and linked ids are sound, but have nothing to draw. */
  else if ((letter == '\0' || strchr ("Vvc()=", letter) == NULL) && event->text->len > 0)
    {
      g_autofree char *detail = phase.length > 0 ? g_strndup (TEXT (event, phase)) : NULL;

      mg_builder_note (file->builder,
                       phase.length > 0 ? MG_REPAIR_UNKNOWN_RECORD : MG_REPAIR_BAD_RECORD,
                       event->line, detail);
    }
}
