/* SPDX-License-Identifier: GPL-3.0-or-later */

/* SLOG-1, the log of Jumpshot-3: finished intervals, in frames that tile the time axis. */

#include <glib/gi18n.h>

#include "import/mg-fields.h"
#include "import/mpe/mg-slog1-profile.h"

#define MINOR_VERSION 9
#define HEADER_SIZE 74
#define FRAME_HEADER_SIZE 32
#define SLOT_SIZE 24
#define FIXED_ARGUMENTS 0x40
#define MESSAGE 0x80
#define MAX_ARGUMENTS 1024

typedef enum
{
  VIEW_THREAD,
  VIEW_PROCESS,
  VIEW_PROCESSOR
} View;

enum
{
  CURRENT,
  INCOMING,
  PASSING,
  OUTGOING,
  N_SECTORS
};

typedef struct
{
  guint32 thread;
  guint16 node;
  guint8 cpu;
} Location;

typedef struct
{
  double start;
  double end;
  Location locations[2];
  MgCursor words; /* associations, then arguments */
  guint16 layout;
  guint16 type;
  guint8 bebits;
} Record;

typedef struct
{
  MgMpeLog log;
  MgSlog1Profile profile;
  View view;
  gboolean connects;
  gboolean by_end_time;
  guint64 directory;
  MgTable rank_of_thread;
  MgTable row_of_location;
  GArray *pieces; /* of states that are to be connected */
} Reader;

static void
clear_reader (Reader *self)
{
  mg_mpe_log_clear (&self->log);
  mg_slog1_profile_clear (&self->profile);
  mg_table_clear (&self->rank_of_thread);
  mg_table_clear (&self->row_of_location);
  g_array_unref (self->pieces);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static gboolean
sniff_slog1 (const char *head, gsize length)
{
  MgCursor header = { (const guint8 *) head, length };
  guint64 version = mg_cursor_u64 (&header);

  return version >= 1 && version <= MINOR_VERSION && mg_cursor_u32 (&header) >= FRAME_HEADER_SIZE;
}

static guint32
get_rank (Reader *self, Location location)
{
  MgTableEntry *entry = mg_table_find (&self->rank_of_thread, location.node, location.thread);

  if (entry == NULL)
    {
      g_autofree char *name =
          g_strdup_printf ("node %u, thread %u", location.node, location.thread);

      mg_builder_note (self->log.builder, MG_REPAIR_UNDEFINED, 0, name);
      entry = mg_table_add (&self->rank_of_thread, location.node, location.thread);
      entry->numbers[0] = location.node;
    }
  return entry->numbers[0];
}

static guint32
find_container (Reader *self, Location location)
{
  MgMpeLog *log = &self->log;

  if (self->view == VIEW_THREAD)
    return mg_mpe_log_get_thread (log, get_rank (self, location), location.thread);
  if (self->view == VIEW_PROCESS)
    return mg_mpe_log_get_child (log, MG_ROOT, "rank", get_rank (self, location));
  return mg_mpe_log_get_child (log, mg_mpe_log_get_child (log, MG_ROOT, "node", location.node),
                               "CPU", location.cpu);
}

/* The entry holds the container of @location, and its lane of states. */
static const MgTableEntry *
get_row (Reader *self, Location location)
{
  guint64 place = location.node << 8 | location.cpu;
  MgTableEntry *row = mg_table_find (&self->row_of_location, place, location.thread);

  if (row == NULL)
    {
      row = mg_table_add (&self->row_of_location, place, location.thread);
      row->numbers[0] = find_container (self, location);
      row->pointer = mg_builder_get_lane (self->log.builder, row->numbers[0], self->log.state_type);
      if (self->view != VIEW_THREAD)
        mg_lane_builder_expect_overlap (row->pointer);
    }
  return row;
}

/* Adds the arguments of @record as those of @kind from @index on, and returns the next index. */
static guint
add_arguments (Reader *self, const Record *record, MgSlog1Kind *kind, guint index)
{
  MgCursor words = record->words;
  const MgSlog1Kind *own;

  if (words.size == 0)
    return index;

  own = mg_slog1_profile_get_kind (&self->profile, record->type, record->bebits);
  mg_cursor_take (&words, own->n_associations * sizeof (guint32));
  while (words.size > 0)
    {
      gsize size =
          record->layout & FIXED_ARGUMENTS ? words.size : mg_cursor_u16 (&words) * sizeof (guint32);
      MgCursor group = mg_cursor_take (&words, size);

      for (; group.size >= sizeof (guint32) && index < MAX_ARGUMENTS; index++)
        mg_fields_add_signed (self->log.builder,
                              mg_slog1_profile_get_argument (&self->profile, kind, index),
                              (gint32) mg_cursor_u32 (&group));
    }
  return index;
}

/* Makes one state of @n pieces, which are in order of start. */
static void
add_state (Reader *self, const Record *pieces, gsize n, guint8 bebits)
{
  MgSlog1Kind *kind = mg_slog1_profile_describe (&self->profile, pieces->type, bebits, FALSE);
  double end = pieces->end;
  guint n_arguments = 0;

  for (gsize i = 0; i < n; i++)
    {
      n_arguments = add_arguments (self, &pieces[i], kind, n_arguments);
      end = MAX (end, pieces[i].end);
    }
  mg_lane_builder_add_state (get_row (self, pieces->locations[0])->pointer,
                             mg_mpe_log_get_time (&self->log, pieces->start),
                             mg_mpe_log_get_time (&self->log, end), kind->values[FALSE],
                             n_arguments > 0 ? mg_builder_take_fields (self->log.builder) : 0, 0);
}

static void
add_message (Reader *self, const Record *record)
{
  MgSlog1Kind *kind =
      mg_slog1_profile_describe (&self->profile, record->type, record->bebits, TRUE);
  double times[] = { record->start, record->end };
  MgLink link = { .value = kind->values[TRUE] };

  add_arguments (self, record, kind, 0);
  link.fields = mg_builder_take_fields (self->log.builder);
  link.start = mg_mpe_log_get_time (&self->log, times[kind->backward]);
  link.end = mg_mpe_log_get_time (&self->log, times[!kind->backward]);
  link.from = get_row (self, record->locations[kind->backward])->numbers[0];
  link.to = get_row (self, record->locations[!kind->backward])->numbers[0];
  mg_builder_add_link (self->log.builder, &link, 0);
}

static gboolean
read_record (Reader *self, MgCursor *sector)
{
  MgCursor bytes = mg_cursor_take (sector, mg_cursor_u16 (sector) - sizeof (guint16));
  Record record;

  record.layout = mg_cursor_u16 (&bytes);
  record.type = mg_cursor_u16 (&bytes);
  record.bebits = mg_cursor_u8 (&bytes) & MG_SLOG1_WHOLE;
  record.start = mg_cursor_f64 (&bytes);
  record.end = record.start + mg_cursor_f64 (&bytes);
  for (int i = 0; i < (record.layout & MESSAGE ? 2 : 1); i++)
    {
      Location *location = &record.locations[i];

      location->node = mg_cursor_u16 (&bytes);
      location->cpu = mg_cursor_u8 (&bytes);
      location->thread = mg_cursor_u32 (&bytes);
      if (self->log.surveying && !self->log.has_threads)
        mg_mpe_log_survey_thread (&self->log, get_rank (self, *location), location->thread);
    }
  /* The address of the call comes first. */
  record.words = mg_cursor_at (bytes, sizeof (guint32));

  if (record.words.failed || !mg_mpe_log_admit (&self->log, record.start, record.end))
    return !record.words.failed;
  if (record.layout & MESSAGE)
    add_message (self, &record);
  else if (self->connects && record.bebits != MG_SLOG1_WHOLE)
    g_array_append_val (self->pieces, record);
  else
    add_state (self, &record, 1, record.bebits);
  return TRUE;
}

/* An interval is in every frame that it touches. This takes the copy that was written first, and
 * moves @frame past its sectors. FALSE if a record is damaged; @frame fails if the file ends. */
static gboolean
read_frame (Reader *self, MgCursor *frame)
{
  MgCursor header = mg_cursor_take (frame, FRAME_HEADER_SIZE);

  for (int i = 0; i < N_SECTORS && !frame->failed; i++)
    {
      gsize size = mg_cursor_u32 (&header);
      guint32 n_records = mg_cursor_u32 (&header);
      MgCursor sector = { frame->next, MIN (size, frame->size) };

      mg_cursor_take (frame, size);
      if (i == CURRENT || i == (self->by_end_time ? INCOMING : OUTGOING))
        for (; n_records > 0; n_records--)
          if (!read_record (self, &sector))
            return frame->failed;
    }
  return TRUE;
}

static gboolean
read_frames (Reader *self, GError **error)
{
  MgCursor directory = mg_cursor_at (mg_cursor_at (self->log.file, self->directory), 16);
  guint32 n_frames = self->directory > 0 ? mg_cursor_u32 (&directory) : 0;
  gsize n_bytes = 0;

  if (directory.failed || n_frames > directory.size / SLOT_SIZE)
    return mg_mpe_log_fail (&self->log, _ ("directory"), error);

  for (guint32 i = 0; i < n_frames; i++)
    {
      MgCursor slot = mg_cursor_take (&directory, SLOT_SIZE);
      MgCursor frame = mg_cursor_at (self->log.file, mg_cursor_u64 (&slot));
      gsize size_before = frame.size;

      if (!read_frame (self, &frame))
        return mg_mpe_log_fail (&self->log, _ ("records"), error);
      /* Frames that share their bytes would be counted twice, and could be read without end. */
      n_bytes += size_before - frame.size;
      if (n_bytes > self->log.file.size)
        return mg_mpe_log_fail (&self->log, _ ("directory"), error);
      if (frame.failed && self->log.surveying)
        mg_builder_note (self->log.builder, MG_REPAIR_TRUNCATED, 0, NULL);
      if (!mg_mpe_log_check (&self->log, error))
        return FALSE;
    }
  return TRUE;
}

static guint64
get_group (const Record *piece)
{
  return (guint64) piece->locations[0].thread << 32 | (guint64) piece->locations[0].node << 16 |
         piece->type;
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  const Record *x = a;
  const Record *y = b;

  if (get_group (x) != get_group (y))
    return get_group (x) < get_group (y) ? -1 : 1;
  if (x->start != y->start)
    return x->start < y->start ? -1 : 1;
  return (x->end > y->end) - (x->end < y->end);
}

static void
connect_pieces (Reader *self)
{
  const Record *pieces;
  gsize first = 0;

  g_array_sort (self->pieces, compare_pieces);
  pieces = (const Record *) self->pieces->data;
  for (gsize i = 0; i < self->pieces->len; i++)
    {
      gboolean ends = pieces[i].bebits & MG_SLOG1_ENDS;

      if (!ends && i + 1 < self->pieces->len &&
          get_group (&pieces[i + 1]) == get_group (&pieces[i]))
        continue;
      if (!ends || !(pieces[first].bebits & MG_SLOG1_BEGINS))
        mg_builder_note (
            self->log.builder, ends ? MG_REPAIR_MISMATCHED_END : MG_REPAIR_BEGIN_WITHOUT_END, 0,
            mg_slog1_profile_describe (&self->profile, pieces[i].type, MG_SLOG1_WHOLE, FALSE)
                ->name);
      add_state (self, &pieces[first], i + 1 - first, MG_SLOG1_WHOLE);
      first = i + 1;
    }
}

static gboolean
read_threads (Reader *self, guint64 offset, GError **error)
{
  MgCursor table = mg_cursor_at (self->log.file, offset);

  for (guint32 n = offset > 0 ? mg_cursor_u32 (&table) : 0; n > 0 && !table.failed; n--)
    {
      guint16 node = mg_cursor_u16 (&table);
      guint32 thread = mg_cursor_u32 (&table);
      /* The system's own ids for the process and the thread come before the rank. */
      MgCursor ids = mg_cursor_at (mg_cursor_take (&table, 12), 8);

      if (mg_table_find (&self->rank_of_thread, node, thread) == NULL)
        mg_table_add (&self->rank_of_thread, node, thread)->numbers[0] = mg_cursor_u32 (&ids);
    }
  return !table.failed || mg_mpe_log_fail (&self->log, _ ("definitions"), error);
}

static gboolean
read_header (Reader *self, GError **error)
{
  MgCursor header = self->log.file;
  guint version = mg_cursor_u64 (&header);
  guint64 profile, threads, definitions;

  if (version != MINOR_VERSION)
    return mg_input_fail (self->log.input, 0, error,
                          _ ("This is SLOG-1 version 0.%u; Margay reads only version 0.9"),
                          version);
  if (self->log.file.size < HEADER_SIZE)
    return mg_mpe_log_fail (&self->log, _ ("header"), error);

  header = mg_cursor_at (self->log.file, 22);
  self->by_end_time = mg_cursor_u16 (&header) == 1;
  header = mg_cursor_at (self->log.file, 42);
  profile = mg_cursor_u64 (&header);
  threads = mg_cursor_u64 (&header);
  definitions = mg_cursor_u64 (&header);
  self->directory = mg_cursor_u64 (&header);
  return mg_slog1_profile_read (&self->profile, &self->log, profile, definitions, error) &&
         read_threads (self, threads, error);
}

static gboolean
read_slog1 (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  static const char *const views[] = { "thread", "process", "processor", NULL };
  g_auto (Reader) self = { .pieces = g_array_new (FALSE, FALSE, sizeof (Record)) };
  int view = mg_importer_choose_rows (reading, input, builder, views, error);

  if (view < 0 || !mg_mpe_log_open (&self.log, reading, input, builder, error) ||
      !read_header (&self, error) || !read_frames (&self, error))
    return FALSE;

  /* The pieces of one state may run on several processors, where they cannot be joined. */
  self.view = view;
  self.connects = !reading->options->disconnected && view != VIEW_PROCESSOR;
  if (view != VIEW_PROCESSOR)
    mg_builder_offer_disconnected (builder);

  mg_mpe_log_end_survey (&self.log, TRUE);
  if (!read_frames (&self, error))
    return FALSE;
  connect_pieces (&self);
  return TRUE;
}

const MgImporter mg_slog1_importer = { "slog1", sniff_slog1, read_slog1 };
