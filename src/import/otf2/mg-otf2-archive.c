/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/otf2/mg-otf2-archive.h"

#include <glib/gi18n.h>

#include "import/otf2/mg-otf2-checks.h"
#include "import/otf2/mg-otf2-events.h"
#include "util/mg-error.h"
#include "util/mg-parallel.h"

#define ANCHOR_SUFFIX ".otf2"
/* Of a file of definitions that holds none. */
#define EMPTY_SIZE 20

/* A reader looks through all of its locations for each one, so each batch has a reader of its own.
 */
#define MAX_BATCH_SIZE 256
#define ENOUGH_BATCHES 64

typedef struct
{
  MgReading *reading;
  MgInput *anchor;
  MgBuilder *builder;
  char *stem; /* the folder of the locations' files, and the start of the other names */
  gsize batch_size;
  MgOtf2Definitions definitions;
  MgStore *store;
  MgOtf2Events *locations;
  gsize n_with_mappings;
  int lost_batch; /* atomic */
  MgColumn scratch[MG_MAX_THREADS];
} Archive;

static void
clear_archive (Archive *self)
{
  for (guint i = 0; self->locations != NULL && i < self->definitions.locations->len; i++)
    mg_otf2_events_clear (&self->locations[i]);
  for (guint i = 0; i < MG_MAX_THREADS; i++)
    mg_store_discard (self->store, &self->scratch[i]);
  g_free (self->locations);
  mg_store_free (self->store);
  mg_otf2_definitions_clear (&self->definitions);
  g_free (self->stem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Archive, clear_archive)

/* The library would print. */
static OTF2_ErrorCode
on_error (void *data, const char *file, uint64_t line, const char *function, OTF2_ErrorCode code,
          const char *format, va_list arguments)
{
  return code;
}

static gpointer
silence_library (gpointer data)
{
  OTF2_Error_RegisterCallback (on_error, NULL);
  return NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF2_Reader, OTF2_Reader_Close)

static OTF2_Reader *
open_reader (const Archive *self)
{
  g_autoptr (OTF2_Reader) reader = OTF2_Reader_Open (mg_input_get_path (self->anchor));

  if (reader == NULL || OTF2_Reader_SetSerialCollectiveCallbacks (reader) != OTF2_SUCCESS)
    return NULL;
  return g_steal_pointer (&reader);
}

static char *
dup_location_path (const Archive *self, const MgOtf2Place *location, const char *extension)
{
  return g_strdup_printf ("%s/%" G_GUINT64_FORMAT ".%s", self->stem, location->id, extension);
}

static void
note_file (Archive *self, MgRepairKind kind, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  mg_builder_note (self->builder, kind, 0, name);
}

/* Has the library take in the location's mappings and clock offsets, which it then applies. */
static gboolean
read_local_definitions (Archive *self, OTF2_Reader *reader, const MgOtf2Place *location,
                        const char *path)
{
  OTF2_DefReader *file;
  OTF2_ErrorCode status;
  uint64_t n_read;

  /* The file is optional, so it is only missed where the others show that the tracer writes it. */
  if (mg_stamp_take (path).size == 0)
    return 2 * self->n_with_mappings < self->definitions.locations->len;

  file = mg_otf2_check_end (path) ? OTF2_Reader_GetDefReader (reader, location->id) : NULL;
  if (file == NULL)
    return FALSE;
  status = OTF2_Reader_ReadAllLocalDefinitions (reader, file, &n_read);
  OTF2_Reader_CloseDefReader (reader, file);
  return status == OTF2_SUCCESS;
}

static void
read_location (Archive *self, OTF2_Reader *reader, MgOtf2Events *events, guint worker)
{
  g_autofree char *definitions_path = dup_location_path (self, events->location, "def");
  g_autofree char *events_path = dup_location_path (self, events->location, "evt");
  OTF2_EvtReader *file;

  if (mg_progress_is_cancelled (events->progress))
    return;
  if (events->size == 0)
    {
      if (events->location->n_events > 0)
        note_file (self, MG_REPAIR_MISSING_FILE, events_path);
      return;
    }

  /* Without its mappings, a location's events would name the wrong regions. */
  if (!read_local_definitions (self, reader, events->location, definitions_path))
    {
      note_file (self, MG_REPAIR_MISSING_FILE, definitions_path);
      return;
    }

  events->is_cut = !mg_otf2_check_end (events_path);

  file = OTF2_Reader_GetEvtReader (reader, events->location->id);
  if (file == NULL || !mg_otf2_events_read (events, reader, file, &self->scratch[worker]))
    note_file (self, MG_REPAIR_TRUNCATED, events_path);
  if (file != NULL)
    OTF2_Reader_CloseEvtReader (reader, file);
  mg_progress_advance (events->progress, events->size);
}

static void
read_batch (gsize batch, guint worker, gpointer data)
{
  Archive *self = data;
  gsize first = batch * self->batch_size;
  gsize end = MIN (first + self->batch_size, self->definitions.locations->len);
  g_autoptr (OTF2_Reader) reader = open_reader (self);

  if (reader == NULL)
    {
      g_atomic_int_set (&self->lost_batch, TRUE);
      return;
    }
  for (gsize i = first; i < end; i++)
    OTF2_Reader_SelectLocation (reader, self->locations[i].location->id);
  OTF2_Reader_OpenDefFiles (reader);
  OTF2_Reader_OpenEvtFiles (reader);
  for (gsize i = first; i < end; i++)
    read_location (self, reader, &self->locations[i], worker);
}

static guint
settle_clock (Archive *self)
{
  const MgOtf2Definitions *definitions = &self->definitions;
  guint shift = 0;

  while ((definitions->n_ticks >> shift) > MG_TIME_LIMIT / 2 ||
         (definitions->ticks_per_second >> shift) > MG_TIME_LIMIT)
    shift++;
  mg_builder_set_clock (self->builder,
                        &(MgClock){ 0, MAX (1, definitions->ticks_per_second >> shift), TRUE });
  return shift;
}

static void
prepare_locations (Archive *self)
{
  const GPtrArray *locations = self->definitions.locations;
  guint shift = settle_clock (self);
  guint64 size = 0;

  self->locations = g_new0 (MgOtf2Events, locations->len);
  for (guint i = 0; i < locations->len; i++)
    {
      MgOtf2Place *location = g_ptr_array_index (locations, i);
      g_autofree char *definitions_path = dup_location_path (self, location, "def");
      g_autofree char *events_path = dup_location_path (self, location, "evt");
      MgLaneBuilder *lane = location->is_sensor
                                ? NULL
                                : mg_builder_get_lane (self->builder, location->container,
                                                       self->definitions.region_type);

      mg_reading_depend (self->reading, definitions_path);
      mg_reading_depend (self->reading, events_path);
      self->n_with_mappings += mg_stamp_take (definitions_path).size > EMPTY_SIZE;
      self->locations[i] = (MgOtf2Events){
        &self->definitions,
        location,
        lane,
        self->store,
        self->reading->progress,
        shift,
        mg_stamp_take (events_path).size,
      };
      size += self->locations[i].size;
    }
  mg_progress_begin (self->reading->progress, N_ ("Reading"), size);
}

static void
add_samples (Archive *self)
{
  const MgOtf2Definitions *definitions = &self->definitions;
  guint32 type = mg_builder_add_type (self->builder, MG_KIND_EVENT, "Sample", MG_NO_COLOR);

  for (guint i = 0; i < definitions->locations->len; i++)
    {
      const MgOtf2Events *events = &self->locations[i];

      for (gsize s = 0; s < MG_LENGTH (&events->samples, MgEvent); s++)
        {
          const MgEvent *sample = (const MgEvent *) events->samples.data + s;
          const char *name = mg_otf2_definitions_get_string (
              definitions,
              mg_table_find (&definitions->table, MG_OTF2_REGION, sample->value)->numbers[1]);

          mg_lane_builder_add_event (
              mg_builder_get_lane (self->builder, events->location->container, type), sample->time,
              mg_builder_add_value (self->builder, type, name, MG_NO_COLOR), 0, 0);
        }
    }
}

static gboolean
require_part (Archive *self, const char *path, GFileTest test, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);

  if (g_file_test (path, test))
    return TRUE;
  mg_input_fail (self->anchor, 0, error,
                 _ ("The OTF2 archive needs “%s” beside this file; open the folder that holds "
                    "all of it"),
                 name);
  if (error != NULL)
    (*error)->code = MG_ERROR_NEEDS_FOLDER;
  return FALSE;
}

static gboolean
open_archive (Archive *self, GError **error)
{
  static GOnce silenced = G_ONCE_INIT;
  const char *path = mg_input_get_path (self->anchor);
  g_autofree char *definitions_path = NULL;
  g_autoptr (OTF2_Reader) reader = NULL;
  gsize length;
  const char *head = mg_input_get_head (self->anchor, &length);

  if (!g_str_has_suffix (path, ANCHOR_SUFFIX) || mg_stamp_take (path).size == 0)
    return mg_input_fail (self->anchor, 0, error,
                          _ ("An OTF2 archive opens only from its plain .otf2 file or its folder"));

  self->stem = g_strndup (path, strlen (path) - strlen (ANCHOR_SUFFIX));
  definitions_path = g_strconcat (self->stem, ".def", NULL);
  mg_reading_depend (self->reading, definitions_path);
  if (!require_part (self, definitions_path, G_FILE_TEST_IS_REGULAR, error) ||
      !require_part (self, self->stem, G_FILE_TEST_IS_DIR, error))
    return FALSE;

  g_once (&silenced, silence_library, NULL);
  reader = mg_otf2_check_anchor (head, length) ? open_reader (self) : NULL;
  if (reader == NULL)
    return mg_input_fail (self->anchor, 0, error,
                          _ ("The archive is damaged, or too new for libotf2 %s"), OTF2_VERSION);
  if (!mg_otf2_check_end (definitions_path) ||
      !mg_otf2_definitions_read (&self->definitions, reader) ||
      self->definitions.ticks_per_second == 0)
    return mg_input_fail (self->anchor, 0, error,
                          _ ("The definitions of the archive are damaged or cut short"));
  return TRUE;
}

gboolean
mg_otf2_archive_read (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  g_auto (Archive) self = { reading, input, builder, .store = mg_store_new () };
  gsize n;

  mg_otf2_definitions_init (&self.definitions, builder);
  if (!open_archive (&self, error) || !mg_importer_check (input, builder, reading->progress, error))
    return FALSE;

  n = self.definitions.locations->len;
  if (n == 0)
    return TRUE;

  prepare_locations (&self);
  self.batch_size = CLAMP (n / ENOUGH_BATCHES, 1, MAX_BATCH_SIZE);
  mg_parallel_for ((n + self.batch_size - 1) / self.batch_size, mg_parallel_get_n_threads (),
                   read_batch, &self);
  if (!mg_importer_check (input, builder, reading->progress, error))
    return FALSE;
  if (self.lost_batch)
    return mg_input_fail (input, 0, error,
                          _ ("The archive could no longer be opened while it was being read"));

  mg_otf2_add_messages (&self.definitions, self.locations, n);
  mg_otf2_add_metrics (&self.definitions, self.locations, n);
  add_samples (&self);
  return TRUE;
}
