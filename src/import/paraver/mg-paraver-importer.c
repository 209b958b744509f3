/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paraver's .prv: a header line, then a line of numbers for each state, event or communication. */

#include <glib/gi18n.h>

#include "import/mg-fields.h"
#include "import/mg-importer.h"
#include "import/paraver/mg-paraver-events.h"
#include "import/paraver/mg-paraver-scanner.h"
#include "import/paraver/mg-paraver-threads.h"

#define SIGNATURE "#Paraver"

typedef enum
{
  RECORD_STATE = 1,
  RECORD_EVENT,
  RECORD_COMMUNICATION,
  RECORD_COLLECTIVE,
} RecordKind;

/* Every record starts with its kind, a processor, the three numbers of a thread, and a time. */
enum
{
  THREAD = 2,
  TIME = 5,
  REST,

  STATE_END = REST,
  STATE_VALUE,
  STATE_LENGTH,

  RECEIVER = REST + 2,
  PHYSICAL_RECEIVE = RECEIVER + 4,
  SIZE,
  TAG,
  COMMUNICATION_LENGTH,

  SENT_BYTES = REST + 1,
  OPERATION = SENT_BYTES + 2,
};

/* What Paraver calls the states when no .pcf does. */
static const char *const standard_states[] = {
  "Idle",
  "Running",
  "Not created",
  "Waiting a message",
  "Blocking Send",
  "Synchronization",
  "Test/Probe",
  "Scheduling and Fork/Join",
  "Wait/WaitAll",
  "Blocked",
  "Immediate Send",
  "Immediate Receive",
  "I/O",
  "Group Communication",
  "Tracing Disabled",
  "Others",
  "Send Receive",
};

typedef struct
{
  MgInput *input;
  MgBuilder *builder;
  MgParaverLabels *labels;
  MgParaverEvents *events;
  MgParaverThreads threads;
  MgMessages messages;
  guint32 state_type;
  guint32 collective_type;
  MgTable rows;   /* by a thread's numbers: its container and its lane of states */
  MgTable states; /* by number */
  gboolean has_header;
  guint64 last_time;
  guint64 line;
} Reader;

static gboolean
sniff_paraver (const char *head, gsize length)
{
  return g_regex_match_simple ("^[ \\t]*" SIGNATURE "[ \\t\\xC2\\xA0]*\\(", head,
                               G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static inline const MgTableEntry *
get_row (Reader *self, const guint64 *thread)
{
  guint64 task = thread[0] << 32 ^ thread[1];
  MgTableEntry *row = mg_table_find (&self->rows, task, thread[2]);

  if (G_UNLIKELY (row == NULL))
    {
      row = mg_table_add (&self->rows, task, thread[2]);
      row->numbers[0] = mg_paraver_threads_add (&self->threads, thread, self->line);
      row->pointer = mg_builder_get_lane (self->builder, row->numbers[0], self->state_type);
    }
  return row;
}

static guint32
get_state (Reader *self, guint64 number)
{
  MgTableEntry *entry = mg_table_find (&self->states, number, 0);

  if (G_UNLIKELY (entry == NULL))
    {
      const char *label = mg_paraver_labels_get_state (self->labels, number);
      g_autofree char *made_up = g_strdup_printf ("State %" G_GUINT64_FORMAT, number);

      if (label == NULL && mg_paraver_labels_has_pcf (self->labels))
        mg_builder_note (self->builder, MG_REPAIR_UNDEFINED, self->line, made_up);
      if (label == NULL)
        label = number < G_N_ELEMENTS (standard_states) ? standard_states[number] : made_up;
      entry = mg_table_add (&self->states, number, 0);
      entry->numbers[0] =
          mg_builder_add_value (self->builder, self->state_type, label,
                                mg_paraver_labels_get_state_color (self->labels, number));
    }
  return entry->numbers[0];
}

/* The arrow ends at the physical receive: the logical one is when the receiver began to wait. */
static void
add_communication (Reader *self, const guint64 *numbers)
{
  MgLink link = { numbers[TIME], numbers[PHYSICAL_RECEIVE], .value = self->messages.value };

  link.fields = mg_messages_get_fields (&self->messages, numbers[SIZE], numbers[TAG]);
  link.from = get_row (self, numbers + THREAD)->numbers[0];
  link.to = get_row (self, numbers + RECEIVER)->numbers[0];
  mg_builder_add_link (self->builder, &link, self->line);
}

static void
add_collective (Reader *self, const guint64 *numbers)
{
  g_autofree char *name = g_strdup_printf ("Operation %" G_GUINT64_FORMAT, numbers[OPERATION]);
  guint32 container = get_row (self, numbers + THREAD)->numbers[0];

  if (self->collective_type == MG_NONE)
    self->collective_type =
        mg_builder_add_type (self->builder, MG_KIND_EVENT, "Collective operation", MG_NO_COLOR);
  mg_fields_add_unsigned (self->builder, self->messages.size_name, numbers[SENT_BYTES]);
  mg_lane_builder_add_event (
      mg_builder_get_lane (self->builder, container, self->collective_type), numbers[TIME],
      mg_builder_add_value (self->builder, self->collective_type, name, MG_NO_COLOR),
      mg_builder_take_fields (self->builder), self->line);
}

static inline gboolean
has_right_length (const guint64 *numbers, gsize n)
{
  switch (numbers[0])
    {
    case RECORD_STATE:
      return n == STATE_LENGTH;
    case RECORD_EVENT:
      return n >= REST && n % 2 == 0;
    case RECORD_COMMUNICATION:
      return n == COMMUNICATION_LENGTH;
    case RECORD_COLLECTIVE:
      return n > OPERATION;
    default:
      return TRUE;
    }
}

static inline void
apply_record (Reader *self, const guint64 *numbers, const guint8 *negative, gsize n)
{
  guint64 kind = numbers[0];
  guint64 end;

  if (kind < RECORD_STATE || kind > RECORD_COLLECTIVE)
    {
      mg_builder_note (self->builder, MG_REPAIR_UNKNOWN_RECORD, self->line, NULL);
      return;
    }

  end = numbers[kind == RECORD_STATE           ? STATE_END
                : kind == RECORD_COMMUNICATION ? PHYSICAL_RECEIVE
                                               : TIME];
  if (numbers[TIME] > MG_TIME_LIMIT || end > MG_TIME_LIMIT)
    {
      mg_builder_note (self->builder, MG_REPAIR_NOT_FINITE, self->line, NULL);
      return;
    }
  self->last_time = MAX (self->last_time, end);

  if (kind == RECORD_STATE)
    mg_lane_builder_add_state (get_row (self, numbers + THREAD)->pointer, numbers[TIME], end,
                               get_state (self, numbers[STATE_VALUE]), 0, self->line);
  else if (kind == RECORD_EVENT)
    mg_paraver_events_add (self->events, get_row (self, numbers + THREAD)->numbers[0], end,
                           numbers + REST, negative + REST, (n - REST) / 2, self->line);
  else if (kind == RECORD_COMMUNICATION)
    add_communication (self, numbers);
  else
    add_collective (self, numbers);
}

/* Anything but a sound record. @text ends in a NUL. */
static gboolean
apply_text (Reader *self, const char *text, gboolean is_numbers, GError **error)
{
  const char *start = text + strspn (text, " \t\r");
  const char *return_sign = strchr (start, '\r');
  gboolean is_one_line = return_sign == NULL || return_sign[strspn (return_sign, "\r \t")] == '\0';
  const char *cause = NULL;

  if (!g_str_has_prefix (start, SIGNATURE))
    {
      /* Communicators and intercommunicators play no part. */
      if (start[0] == '\0' || start[0] == '#' || g_str_has_prefix (start, "c:") ||
          g_str_has_prefix (start, "i:") || (!self->has_header && !is_numbers))
        return TRUE;
      cause = !self->has_header ? _ ("A record comes before the #Paraver line")
              : is_numbers      ? _ ("The record has the wrong number of fields for its kind")
                                : _ ("The line is not a record of whole numbers parted by colons; "
                                          "a comment starts with #");
    }
  else if (self->has_header)
    {
      cause = _ ("A second trace starts here; keep each in a file of its own");
    }
  else if (!is_one_line || !mg_paraver_threads_read_header (&self->threads, start))
    {
      cause = _ ("The #Paraver line does not give a duration, nodes and applications");
    }

  self->has_header = TRUE;
  return cause == NULL ||
         mg_importer_refuse_line (self->input, self->line, text, strlen (text), cause, error);
}

/* Tracers end every line, so one with no newline is cut, unless it is whole and the run is over. */
static gboolean
is_cut (Reader *self, const MgChunk *chunk, const MgParaverScan *scan)
{
  gsize n = scan->lines[0].n_numbers;

  if (!self->has_header || !g_ascii_isdigit (chunk->text[0]))
    return FALSE;
  if (n <= STATE_END || !has_right_length (scan->numbers, n))
    return TRUE;
  return MAX (self->last_time, scan->numbers[scan->numbers[0] == RECORD_STATE ? STATE_END : TIME]) <
         self->threads.duration;
}

static gboolean
apply_chunk (MgChunk *chunk, guint64 *n_lines, gpointer data, GError **error)
{
  const MgParaverScan *scan = chunk->scanned;
  Reader *self = data;
  gsize first = 0;

  if (chunk->unterminated && is_cut (self, chunk, scan))
    {
      mg_builder_note (self->builder, MG_REPAIR_TRUNCATED, ++*n_lines, NULL);
      return TRUE;
    }

  for (gsize i = 0; i < scan->n_lines; first += scan->lines[i++].n_numbers)
    {
      gsize n = scan->lines[i].n_numbers;

      self->line++;
      if (G_LIKELY (n > 0 && self->has_header && has_right_length (scan->numbers + first, n)))
        {
          apply_record (self, scan->numbers + first, scan->negative + first, n);
          continue;
        }
      chunk->text[(i + 1 < scan->n_lines ? scan->lines[i + 1].offset : chunk->size) - 1] = '\0';
      if (!apply_text (self, chunk->text + scan->lines[i].offset, n > 0, error))
        return FALSE;
    }
  *n_lines = self->line;
  return TRUE;
}

static gboolean
read_paraver (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  static const MgChunkFuncs funcs = { mg_paraver_scan_new, mg_paraver_scan_free,
                                      mg_paraver_scan_run, apply_chunk };
  g_autoptr (MgParaverLabels) labels = mg_paraver_labels_load (reading, input, builder, error);
  g_autoptr (MgParaverEvents) events = mg_paraver_events_new (builder, labels);
  Reader self = { input, builder, labels, events, .collective_type = MG_NONE };
  gboolean done;

  if (labels == NULL)
    return FALSE;

  self.state_type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  mg_messages_init (&self.messages, builder);
  mg_paraver_threads_init (&self.threads, builder, labels);
  done = mg_chunks_read (input, builder, &funcs, &self, reading->progress, error);
  if (done)
    mg_paraver_events_finish (events);

  mg_paraver_threads_clear (&self.threads);
  mg_messages_clear (&self.messages);
  mg_table_clear (&self.rows);
  mg_table_clear (&self.states);
  return done;
}

const MgImporter mg_paraver_importer = { "paraver", sniff_paraver, read_paraver };
