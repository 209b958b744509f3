/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chrome's Trace Event JSON, which PyTorch, TensorFlow, clang and Node.js write too. */

#include "import/chrome/mg-chrome-async.h"
#include "import/chrome/mg-chrome-parser.h"
#include "import/mg-importer.h"
#include "import/mg-names.h"

#define NS_PER_SECOND 1000000000

typedef enum
{
  TYPE_SLICE,
  TYPE_ASYNC,
  TYPE_INSTANT,
  TYPE_SAMPLE,
  TYPE_OBJECT,
  TYPE_FLOW,
  N_TYPES
} Type;

typedef struct
{
  MgBuilder *builder;
  guint32 types[N_TYPES];
  MgTable counters; /* their types, by name */

  MgChromeFile *file;
  MgTable values; /* by type and the name's number in the file at hand */
} Reader;

static gboolean
sniff_chrome (const char *head, gsize length)
{
  /* PyTorch's list of ranks can push the events far down. */
  return g_regex_match_simple ("\\A[\\s\\xC2\\xA0]*(\\{.*\"(traceEvents|deviceProperties)\"|"
                               "\\[[\\s\\xC2\\xA0]*(\\{.*\"ph\"|\\]?\\s*\\z))",
                               head, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

static guint32
get_value (Reader *self, Type type, guint32 name)
{
  MgTableEntry *entry = mg_table_find (&self->values, type, name);

  if (entry == NULL)
    {
      entry = mg_table_add (&self->values, type, name);
      entry->numbers[0] = mg_builder_add_value (
          self->builder, self->types[type], name > 0 ? self->file->names->pdata[name] : "(unnamed)",
          MG_NO_COLOR);
    }
  return entry->numbers[0];
}

static MgLaneBuilder *
get_lane (Reader *self, guint32 track, guint32 type)
{
  MgLaneBuilder *lane =
      mg_builder_get_lane (self->builder, mg_chrome_file_get_container (self->file, track), type);

  mg_lane_builder_expect_disorder (lane);
  return lane;
}

static void
add_slice (Reader *self, const MgChromeRecord *record, MgTime end)
{
  MgChromeTrack *track = mg_chrome_file_peek_track (self->file, record->track);

  if (track->slices == NULL)
    track->slices = get_lane (self, record->track, self->types[TYPE_SLICE]);
  mg_lane_builder_add_state (track->slices, record->time, end,
                             get_value (self, TYPE_SLICE, record->name), record->fields,
                             record->line);
}

static void
add_open_slice (Reader *self, const MgChromeRecord *record)
{
  mg_builder_note (self->builder, MG_REPAIR_BEGIN_WITHOUT_END, record->line,
                   self->file->names->pdata[record->name]);
  add_slice (self, record, self->file->last_time);
}

static void
add_amount (Reader *self, const MgChromeRecord *record)
{
  const char *name = self->file->names->pdata[record->name];
  MgTableEntry *counter = mg_names_get (&self->counters, 0, name, strlen (name));

  if (counter->numbers[0] == MG_NONE)
    counter->numbers[0] = mg_builder_add_type (self->builder, MG_KIND_VARIABLE, name, MG_NO_COLOR);
  mg_lane_builder_set_amount (get_lane (self, record->track, counter->numbers[0]), record->time,
                              record->amount, record->line);
}

static void
add_whole_records (Reader *self)
{
  const MgColumn *list = &self->file->lists[MG_CHROME_LIST_WHOLE];

  for (gsize i = 0; i < MG_LENGTH (list, MgChromeRecord); i++)
    {
      const MgChromeRecord *record = (const MgChromeRecord *) list->data + i;
      Type type = record->phase == MG_CHROME_SAMPLE   ? TYPE_SAMPLE
                  : record->phase == MG_CHROME_OBJECT ? TYPE_OBJECT
                                                      : TYPE_INSTANT;

      if (record->phase == MG_CHROME_SLICE)
        add_slice (self, record, record->end);
      else if (record->phase == MG_CHROME_OPEN_SLICE)
        add_open_slice (self, record);
      else if (record->phase == MG_CHROME_COUNTER)
        add_amount (self, record);
      else
        mg_lane_builder_add_event (get_lane (self, record->track, self->types[type]), record->time,
                                   get_value (self, type, record->name), record->fields,
                                   record->line);
    }
}

/* An end closes its thread's innermost slice, whatever it names. While a slice is open, its record
 * holds the index of the one around it. */
static void
add_stacked_slices (Reader *self)
{
  MgColumn *list = &self->file->lists[MG_CHROME_LIST_STACKED];
  g_autofree gint64 *innermost = g_new0 (gint64, self->file->tracks->len);
  gint64 n = MG_LENGTH (list, MgChromeRecord);
  MgChromeRecord *records;

  mg_column_sort (list, sizeof (MgChromeRecord), NULL);
  records = list->data;
  for (gint64 i = 0; i < n; i++)
    {
      MgChromeRecord *record = &records[i];
      gint64 *top = &innermost[record->track];
      MgChromeRecord *begin = *top > 0 ? &records[*top - 1] : NULL;

      if (record->phase == MG_CHROME_BEGIN)
        {
          record->end = *top;
          *top = i + 1;
        }
      else if (begin == NULL)
        {
          mg_builder_note (self->builder, MG_REPAIR_END_WITHOUT_BEGIN, record->line, NULL);
        }
      else
        {
          if (record->name != 0 && record->name != begin->name)
            mg_builder_note (self->builder, MG_REPAIR_MISMATCHED_END, record->line,
                             self->file->names->pdata[record->name]);
          *top = begin->end;
          begin->phase = MG_CHROME_SLICE;
          begin->end = record->time;
          begin->fields = begin->fields != 0 ? begin->fields : record->fields;
        }
    }

  for (gint64 i = 0; i < n; i++)
    if (records[i].phase == MG_CHROME_SLICE)
      add_slice (self, &records[i], records[i].end);
    else if (records[i].phase == MG_CHROME_BEGIN)
      add_open_slice (self, &records[i]);
}

/* Files keep their own times, moved by how much later their base is than the earliest. Returns the
 * nanoseconds of a tick. */
static gint64
settle_clock (MgBuilder *builder, GPtrArray *files)
{
  gint64 base = G_MAXINT64;
  __int128 first = G_MAXINT64;
  __int128 last = G_MININT64;
  gint64 origin, tick = 1;

  for (guint i = 0; i < files->len; i++)
    if (((MgChromeFile *) files->pdata[i])->base_time > 0)
      base = MIN (base, ((MgChromeFile *) files->pdata[i])->base_time);

  for (guint i = 0; i < files->len; i++)
    {
      MgChromeFile *file = files->pdata[i];

      file->base_time = file->base_time > 0 ? MIN (file->base_time - base, G_MAXINT64 / 4) : 0;
      if (file->first_time > file->last_time)
        continue;
      first = MIN (first, file->first_time + file->base_time);
      last = MAX (last, file->last_time + file->base_time);
    }

  origin = first <= last ? first / NS_PER_SECOND : 0;
  while (first <= last && (last - first + NS_PER_SECOND) / tick >= MG_TIME_LIMIT)
    tick *= 10;
  mg_builder_set_clock (builder, &(MgClock){ origin, NS_PER_SECOND / tick, TRUE });
  return tick;
}

static MgTime
to_ticks (gint64 time, __int128 shift, gint64 tick, MgBuilder *builder)
{
  if (tick == 1)
    return time + shift;
  if ((time + shift) % tick != 0)
    mg_builder_note (builder, MG_REPAIR_ROUNDED_TIME, 0, NULL);
  return (time + shift) / tick;
}

static void
convert_times (MgChromeFile *file, gint64 tick)
{
  MgBuilder *builder = file->builder;
  __int128 shift =
      file->base_time - (__int128) mg_builder_get_clock (builder)->origin * NS_PER_SECOND;

  file->last_time = (file->last_time + shift) / tick;
  for (int list = 0; list < MG_CHROME_N_LISTS; list++)
    for (gsize i = 0; i < MG_LENGTH (&file->lists[list], MgChromeRecord); i++)
      {
        MgChromeRecord *record = (MgChromeRecord *) file->lists[list].data + i;

        record->time = to_ticks (record->time, shift, tick, builder);
        if (record->phase == MG_CHROME_SLICE)
          record->end = to_ticks (record->end, shift, tick, builder);
      }
}

static void
add_files (MgBuilder *builder, GPtrArray *files)
{
  static const struct
  {
    MgKind kind;
    const char *name;
  } types[N_TYPES] = {
    { MG_KIND_STATE, "Slice" },  { MG_KIND_STATE, "Async slice" }, { MG_KIND_EVENT, "Instant" },
    { MG_KIND_EVENT, "Sample" }, { MG_KIND_EVENT, "Object" },      { MG_KIND_LINK, "Flow" },
  };
  gint64 tick = settle_clock (builder, files);
  Reader self = { builder };

  for (int i = 0; i < N_TYPES; i++)
    self.types[i] = mg_builder_add_type (builder, types[i].kind, types[i].name, MG_NO_COLOR);

  for (guint i = 0; i < files->len; i++)
    {
      self.file = files->pdata[i];
      if (files->len == 1)
        mg_chrome_file_peek_track (self.file, 0)->container = MG_ROOT;
      convert_times (self.file, tick);
      add_stacked_slices (&self);
      add_whole_records (&self);
      mg_chrome_add_async_slices (self.file, self.types[TYPE_ASYNC]);
      mg_chrome_add_flows (self.file, self.types[TYPE_FLOW]);
      mg_table_clear (&self.values);
    }
  mg_table_clear (&self.counters);
}

static gboolean
read_chrome (MgReading *reading, MgInput *first, MgBuilder *builder, GError **error)
{
  g_autoptr (MgStore) store = mg_store_new ();
  g_autoptr (GPtrArray) files =
      g_ptr_array_new_with_free_func ((GDestroyNotify) mg_chrome_file_free);
  g_auto (MgChromePhases) phases = { 0 };

  for (guint i = 0; reading->paths[i] != NULL; i++)
    {
      g_autoptr (MgInput) next =
          i > 0 ? mg_importer_open (&mg_chrome_importer, reading, reading->paths[i], error) : NULL;

      if (i > 0 && next == NULL)
        return FALSE;
      g_ptr_array_add (files, mg_chrome_file_new (builder, store, reading->paths[i]));
      if (!mg_chrome_parse (reading, i > 0 ? next : first, &phases, files->pdata[i], error))
        return FALSE;
    }
  add_files (builder, files);
  return TRUE;
}

const MgImporter mg_chrome_importer = { "chrome", sniff_chrome, read_chrome, TRUE };
