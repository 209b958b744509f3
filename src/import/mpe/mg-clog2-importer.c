/* SPDX-License-Identifier: GPL-3.0-or-later */

/* CLOG2, which programs linked with MPE2 write: one stream of starts, ends, sends and receives. */

#include <glib/gi18n.h>

#include "import/mg-fields.h"
#include "import/mpe/mg-mpe-arguments.h"
#include "import/mpe/mg-mpe-log.h"

#define VERSION "CLOG-02.44"
#define PREAMBLE_SIZE 1024
#define HEADER_SIZE 24
#define SEND (-101)
#define RECEIVE (-102)
#define FREE_COMMUNICATOR 10
#define NO_EVENT (-1)

typedef enum
{
  END_OF_LOG,
  END_OF_BLOCK,
  STATE_DEFINITION,
  EVENT_DEFINITION,
  CONSTANT,
  EVENT,
  EVENT_WITH_DATA,
  MESSAGE,
  COLLECTIVE,
  COMMUNICATOR,
  SOURCE_LOCATION,
  CLOCK_SHIFT,
  N_RECORD_TYPES
} RecordType;

static const guint8 body_sizes[N_RECORD_TYPES] = { 0, 0, 112, 104, 40, 8, 40, 24, 16, 48, 48, 8 };

typedef struct
{
  double time;
  guint32 communicator;
  guint32 rank;
  guint32 thread;
  MgCursor body;
} Record;

typedef enum
{
  ROLE_START,
  ROLE_END,
  ROLE_POINT
} Role;

typedef struct
{
  char *name;
  guint32 value;
  GArray *arguments;
} Definition;

typedef struct
{
  MgLaneBuilder *lane;
  const Definition *definition;
  MgTime start;
  MgTime end;
  MgCursor data;
  guint32 outer; /* the open state of the same kind that it lies in */
  gboolean closed;
} State;

typedef struct
{
  MgMpeLog log;
  MgMessages messages;
  gboolean by_process;
  guint text_name;
  GPtrArray *definitions;
  MgTable events;      /* by number: the Definition and the Role */
  MgTable world_ranks; /* by communicator and rank */
  MgTable rows;        /* by communicator, rank and thread: the container and its lane of states */
  MgTable innermost;   /* by the same and the Definition: the index of an open state */
  GArray *states;      /* in order of start, which is the order of nesting */
} Reader;

static void
free_definition (gpointer data)
{
  Definition *definition = data;

  g_free (definition->name);
  g_array_unref (definition->arguments);
  g_free (definition);
}

static void
clear_reader (Reader *self)
{
  mg_mpe_log_clear (&self->log);
  mg_messages_clear (&self->messages);
  mg_table_clear (&self->events);
  mg_table_clear (&self->world_ranks);
  mg_table_clear (&self->rows);
  mg_table_clear (&self->innermost);
  g_ptr_array_unref (self->definitions);
  g_array_unref (self->states);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static gboolean
sniff_clog2 (const char *head, gsize length)
{
  return g_str_has_prefix (head, "CLOG-02.");
}

/* The string after the one that is @name, or "". */
static const char *
get_setting (Reader *self, const char *name)
{
  const char *preamble = (const char *) self->log.file.next;
  const char *found = memmem (preamble, PREAMBLE_SIZE - 1, name, strlen (name) + 1);

  return found != NULL ? found + strlen (name) + 1 : "";
}

static gint64
get_number (Reader *self, const char *name)
{
  return (gint32) g_ascii_strtoll (get_setting (self, name), NULL, 10);
}

/* @name is given over. @numbers are those of a point event, or of a start and an end. */
static void
define (Reader *self, char *name, MgColor color, const char *format, const gint32 *numbers,
        gboolean is_state)
{
  Definition *definition = g_new (Definition, 1);
  guint32 type = is_state ? self->log.state_type : self->log.event_type;

  *definition = (Definition){ name, mg_builder_add_value (self->log.builder, type, name, color),
                              mg_mpe_arguments_parse (self->log.builder, format) };
  g_ptr_array_add (self->definitions, definition);
  for (int i = 0; i <= is_state; i++)
    if (mg_table_find (&self->events, numbers[i], 0) == NULL)
      {
        MgTableEntry *event = mg_table_add (&self->events, numbers[i], 0);

        event->pointer = definition;
        event->numbers[0] = !is_state ? ROLE_POINT : i == 0 ? ROLE_START : ROLE_END;
      }
}

static void
read_definition (Reader *self, MgCursor body, gboolean is_state)
{
  MgCursor head = mg_cursor_at (mg_cursor_take (&body, is_state ? 16 : 8), is_state ? 4 : 0);
  MgColor color = mg_mpe_log_parse_color (&self->log, mg_cursor_take (&body, 24));
  char *name = mg_cursor_dup_text (mg_cursor_take (&body, 32));
  g_autofree char *format = mg_cursor_dup_text (body);
  gint32 numbers[2];

  numbers[0] = mg_cursor_u32 (&head);
  numbers[1] = mg_cursor_u32 (&head);
  define (self, name, color, format, numbers, is_state);
}

/* Events that were never described pair up if their number lies in a range of states. */
static void
make_up_definition (Reader *self, gint32 number)
{
  gint64 user = get_number (self, "user_eventID_start=");
  gint64 first = number >= user ? user : get_number (self, "known_eventID_start=");
  gboolean is_state = number >= first && number < get_number (self, "user_solo_eventID_start=");
  gint32 start = is_state ? number - (number - first) % 2 : number;
  char *name = g_strdup_printf (is_state ? "state %d" : "event %d", start);

  mg_builder_note (self->log.builder, MG_REPAIR_UNDEFINED, 0, name);
  define (self, name, MG_NO_COLOR, "", (gint32[]){ start, is_state ? start + 1 : start }, is_state);
}

static void
read_communicator (Reader *self, MgCursor body)
{
  guint32 action = mg_cursor_u32 (&body);
  guint32 communicator = mg_cursor_u32 (&body);
  guint32 rank = mg_cursor_u32 (&body);

  if (action != FREE_COMMUNICATOR && mg_table_find (&self->world_ranks, communicator, rank) == NULL)
    mg_table_add (&self->world_ranks, communicator, rank)->numbers[0] = mg_cursor_u32 (&body);
}

static guint64
get_member (const Record *record)
{
  return (guint64) record->communicator << 32 | record->rank;
}

static const MgTableEntry *
get_row (Reader *self, const Record *record)
{
  MgTableEntry *row = mg_table_find (&self->rows, get_member (record), record->thread);
  const MgTableEntry *world;

  if (row != NULL)
    return row;

  world = mg_table_find (&self->world_ranks, record->communicator, record->rank);
  if (world == NULL)
    {
      g_autofree char *name = g_strdup_printf ("communicator %d", (gint32) record->communicator);

      mg_builder_note (self->log.builder, MG_REPAIR_UNDEFINED, 0, name);
    }
  row = mg_table_add (&self->rows, get_member (record), record->thread);
  row->numbers[0] = mg_mpe_log_get_thread (
      &self->log, world != NULL ? world->numbers[0] : record->rank, record->thread);
  row->pointer = mg_builder_get_lane (self->log.builder, row->numbers[0], self->log.state_type);
  if (self->by_process)
    mg_lane_builder_expect_overlap (row->pointer);
  return row;
}

static MgFields
decode_data (Reader *self, const Definition *definition, MgCursor data)
{
  if (data.size == 0)
    return 0;
  /* Older programs give no format, and log plain text. */
  if (definition->arguments->len == 0 && g_ascii_isprint (data.next[0]))
    mg_builder_add_field (self->log.builder, self->text_name, (const char *) data.next, data.size);
  return mg_mpe_arguments_decode (self->log.builder, definition->arguments, data);
}

static void
step_state (Reader *self, const Record *record, const Definition *definition, Role role,
            MgCursor data)
{
  guint64 kind = (guint64) record->thread << 32 | definition->value;
  MgTableEntry *innermost = mg_table_find (&self->innermost, get_member (record), kind);
  MgTime time = mg_mpe_log_get_time (&self->log, record->time);

  if (innermost == NULL)
    {
      innermost = mg_table_add (&self->innermost, get_member (record), kind);
      innermost->numbers[0] = MG_NONE;
      innermost->pointer = get_row (self, record)->pointer;
    }

  if (role == ROLE_START)
    {
      State state = { innermost->pointer, definition, time, time, data, innermost->numbers[0] };

      innermost->numbers[0] = self->states->len;
      g_array_append_val (self->states, state);
    }
  else if (innermost->numbers[0] != MG_NONE)
    {
      State *state = &g_array_index (self->states, State, innermost->numbers[0]);

      innermost->numbers[0] = state->outer;
      state->end = time;
      state->closed = TRUE;
      if (data.size > 0)
        state->data = data;
    }
  else
    {
      mg_builder_note (self->log.builder, MG_REPAIR_END_WITHOUT_BEGIN, 0, definition->name);
    }
}

static void
add_event (Reader *self, const Record *record)
{
  MgCursor body = record->body;
  gint32 number = mg_cursor_u32 (&body);
  MgCursor data = mg_cursor_at (body, sizeof (guint32));
  const MgTableEntry *event;
  const Definition *definition;

  if (number == NO_EVENT)
    return;
  while ((event = mg_table_find (&self->events, number, 0)) == NULL)
    make_up_definition (self, number);

  definition = event->pointer;
  if (event->numbers[0] != ROLE_POINT)
    step_state (self, record, definition, event->numbers[0], data);
  else
    mg_lane_builder_add_event (mg_builder_get_lane (self->log.builder,
                                                    get_row (self, record)->numbers[0],
                                                    self->log.event_type),
                               mg_mpe_log_get_time (&self->log, record->time), definition->value,
                               decode_data (self, definition, data), 0);
}

static void
add_message_end (Reader *self, const Record *record)
{
  MgCursor body = record->body;
  gint32 direction = mg_cursor_u32 (&body);
  guint64 peer = mg_cursor_u64 (&body);
  gint32 tag = mg_cursor_u32 (&body);
  gboolean sends = direction == SEND;
  guint64 key[] = { sends ? get_member (record) : peer, sends ? peer : get_member (record), tag };
  MgLinkEnd end = {
    .is_start = sends,
    .time = mg_mpe_log_get_time (&self->log, record->time),
    .value = self->messages.value,
    .peer = get_row (self, record)->numbers[0],
    .fields = sends ? mg_messages_get_fields (&self->messages, mg_cursor_u32 (&body), tag) : 0,
    .key = key,
    .key_size = sizeof key,
  };

  if (sends || direction == RECEIVE)
    mg_builder_add_link_end (self->log.builder, &end);
  else
    mg_builder_note (self->log.builder, MG_REPAIR_BAD_RECORD, 0, NULL);
}

static void
take_record (Reader *self, RecordType type, const Record *record)
{
  if (type == EVENT || type == EVENT_WITH_DATA || type == MESSAGE)
    {
      if (!mg_mpe_log_admit (&self->log, record->time, record->time))
        self->log.has_threads |= self->log.surveying && record->thread != 0 && !self->by_process;
      else if (type == MESSAGE)
        add_message_end (self, record);
      else
        add_event (self, record);
    }
  else if (self->log.surveying && (type == STATE_DEFINITION || type == EVENT_DEFINITION))
    {
      read_definition (self, record->body, type == STATE_DEFINITION);
    }
  else if (self->log.surveying && type == COMMUNICATOR)
    {
      read_communicator (self, record->body);
    }
}

/* Returns the type of the record that ended @block; the block fails if it ran out first. */
static guint32
read_block (Reader *self, MgCursor *block)
{
  for (;;)
    {
      Record record;
      guint32 type;

      record.time = mg_cursor_f64 (block);
      record.communicator = mg_cursor_u32 (block);
      record.rank = mg_cursor_u32 (block);
      record.thread = mg_cursor_u32 (block);
      type = mg_cursor_u32 (block);
      if (type <= END_OF_BLOCK || type >= N_RECORD_TYPES)
        return type;

      record.body = mg_cursor_take (block, body_sizes[type]);
      if (block->failed)
        return type;
      take_record (self, type, &record);
    }
}

static gboolean
read_blocks (Reader *self, gsize block_size, GError **error)
{
  MgCursor rest = mg_cursor_at (self->log.file, PREAMBLE_SIZE);

  while (rest.size > 0)
    {
      MgCursor block = mg_cursor_take (&rest, MIN (block_size, rest.size));
      guint32 type = read_block (self, &block);

      if (block.failed && rest.size == 0)
        break;
      if (block.failed || type > END_OF_BLOCK)
        return mg_mpe_log_fail (&self->log, _ ("records"), error);
      if (!mg_mpe_log_check (&self->log, error))
        return FALSE;
      if (type == END_OF_LOG)
        return TRUE;
    }

  if (self->log.surveying)
    mg_builder_note (self->log.builder, MG_REPAIR_TRUNCATED, 0, NULL);
  return TRUE;
}

static void
add_states (Reader *self)
{
  for (guint i = 0; i < self->states->len; i++)
    {
      const State *state = &g_array_index (self->states, State, i);

      if (state->closed)
        mg_lane_builder_add_state (state->lane, state->start, state->end, state->definition->value,
                                   decode_data (self, state->definition, state->data), 0);
      else
        mg_builder_note (self->log.builder, MG_REPAIR_BAD_RECORD, 0, state->definition->name);
    }
}

static gboolean
check_preamble (Reader *self, GError **error)
{
  const char *preamble = (const char *) self->log.file.next;

  if (self->log.file.size < PREAMBLE_SIZE || preamble[PREAMBLE_SIZE - 1] != '\0')
    return mg_mpe_log_fail (&self->log, _ ("header"), error);
  if (!g_str_equal (preamble, VERSION))
    return mg_input_fail (self->log.input, 0, error, _ ("This is %s; Margay reads only %s"),
                          preamble, VERSION);
  if (!g_str_has_prefix (get_setting (self, "is_finalzed="), "TRUE") ||
      !g_str_has_prefix (get_setting (self, "is_big_endian="), "TRUE"))
    return mg_input_fail (self->log.input, 0, error,
                          _ ("This is the temporary log of one process; open the merged log that "
                             "MPE writes when the program ends"));
  if (get_number (self, "block_size=") < HEADER_SIZE)
    return mg_mpe_log_fail (&self->log, _ ("header"), error);
  return TRUE;
}

static gboolean
read_clog2 (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  static const char *const views[] = { "thread", "process", NULL };
  g_auto (Reader) self = {
    .text_name = mg_builder_add_field_name (builder, "Text"),
    .definitions = g_ptr_array_new_with_free_func (free_definition),
    .states = g_array_new (FALSE, FALSE, sizeof (State)),
  };
  int view = mg_importer_choose_rows (reading, input, builder, views, error);

  self.by_process = view == 1;
  if (view < 0 || !mg_mpe_log_open (&self.log, reading, input, builder, error) ||
      !check_preamble (&self, error) ||
      !read_blocks (&self, get_number (&self, "block_size="), error))
    return FALSE;

  mg_messages_init (&self.messages, builder);
  mg_mpe_log_end_survey (&self.log, FALSE);
  if (!read_blocks (&self, get_number (&self, "block_size="), error))
    return FALSE;
  add_states (&self);
  return TRUE;
}

const MgImporter mg_clog2_importer = { "clog2", sniff_clog2, read_clog2 };
