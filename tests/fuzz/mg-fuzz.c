/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fuzz/mg-fuzz.h"

#include <math.h>

#include "analysis/lesson/mg-lesson.h"
#include "analysis/mg-producer-file.h"
#include "analysis/mg-saved-analysis.h"
#include "analysis/mg-saved-model.h"
#include "bench/import/formats/mg-write.h"
#include "support/mg-test-trace.h"
#include "support/mg-test.h"

#define SAMPLES "../import/formats/samples/"
#define FIXTURES "../analysis/fixtures/"

static void
check_track (const MgTrace *trace, const MgLane *lane, const MgTrack *track)
{
  MgTime time = trace->start;

  for (const MgState *state = track->states; state < track->states + track->n_states; state++)
    {
      g_assert_cmpint (mg_state_get_start (state), >=, time);
      time = mg_state_get_end (state);
      g_assert_cmpint (time, >=, mg_state_get_start (state));
      g_assert_cmpuint (trace->values[mg_state_get_value (state)].type, ==, lane->type);
    }
  g_assert_cmpint (time, <=, trace->end);
}

static void
check_trace (const MgTrace *trace)
{
  g_assert_cmpint (trace->start, >=, -MG_TIME_LIMIT);
  g_assert_cmpint (trace->end, <=, MG_TIME_LIMIT);
  for (guint32 i = 0; i < trace->n_values; i++)
    g_assert_true (g_utf8_validate (trace->values[i].name, -1, NULL));

  for (guint32 l = 0; l < trace->n_lanes; l++)
    {
      const MgLane *lane = &trace->lanes[l];

      for (guint32 depth = 0; depth < lane->n_tracks; depth++)
        check_track (trace, lane, &lane->tracks[depth]);
      for (gsize i = 0; lane->kind == MG_KIND_VARIABLE && i < lane->n_records; i++)
        g_assert_true (isfinite (lane->samples[i].amount));
    }
  /* This follows every id and field. */
  g_free (mg_test_trace_describe (trace));
}

static gboolean
load_with (const char *path, MgImportOptions options, GError **error)
{
  const char *paths[] = { path, NULL };
  g_autoptr (MgTrace) trace = NULL;

  options.no_cache = TRUE;
  trace = mg_import_load (paths, &options, NULL, error);
  if (trace != NULL)
    check_trace (trace);
  return trace != NULL;
}

static gboolean
load_trace (const char *path, gsize variant, GError **error)
{
  return load_with (path, (MgImportOptions){ 0 }, error);
}

static gboolean
load_slog1 (const char *path, gsize variant, GError **error)
{
  static const char *const views[] = { "thread", "process", "processor" };

  return load_with (
      path, (MgImportOptions){ .rows = views[variant % 3], .disconnected = variant % 2 }, error);
}

static gboolean
load_analysis (const char *path, gsize variant, GError **error)
{
  /* With paths given, it opens no file that the input names. */
  const char *paths[] = { path, NULL };
  g_autoptr (MgRequest) request = mg_saved_analysis_load (path, paths, error);

  return request != NULL;
}

/* Passes all but the first line of a saved model through @converter, which it takes. */
static GBytes *
convert_model (const char *path, gpointer converter)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, converter);
  g_autofree char *contents = NULL;
  gsize size, line;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  line = MIN (strcspn (contents, "\n") + 1, size);
  g_output_stream_write_all (memory, contents, line, NULL, NULL, NULL);
  g_output_stream_write_all (stream, contents + line, size - line, NULL, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  g_object_unref (converter);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

/* No change would get past zlib's checksum, so inputs are compressed only here. */
static gboolean
load_model (const char *path, gsize variant, GError **error)
{
  g_autoptr (GBytes) bytes =
      convert_model (path, g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 0));
  g_autofree char *packed =
      mg_test_write_file ("packed", g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (MgModel) model = mg_saved_model_load (packed, NULL, error);

  return model != NULL;
}

static gboolean
load_producers (const char *path, gsize variant, GError **error)
{
  g_autoptr (MgProducerSet) set = mg_producer_set_load (path, error);

  return set != NULL;
}

static gboolean
load_lesson (const char *path, gsize variant, GError **error)
{
  g_autoptr (MgLesson) lesson = mg_lesson_load (path, "/", FALSE, error);

  return lesson != NULL;
}

const MgFuzzTarget mg_fuzz_targets[] = {
  { "paje", { "input" }, load_trace, { "seed.paje" } },
  { "chrome", { "input" }, load_trace, { SAMPLES "slices.json", SAMPLES "async.json" } },
  { "paraver", { "input.prv", "input.pcf", "input.row" }, load_trace, { SAMPLES "hybrid.prv" } },
  { "pjdump", { "input" }, load_trace, { SAMPLES "whole.pjdump", SAMPLES "states.csv" } },
  { "slog1", { "input" }, load_slog1 },
  { "slog2", { "input" }, load_trace },
  { "clog2", { "input" }, load_trace },
#ifdef HAVE_OTF2
  { "otf2",
    { "traces.otf2", "traces.def", "traces/0.evt", "traces/0.def", "traces/1.evt", "traces/1.def" },
    load_trace },
#endif
  { "analysis", { "input" }, load_analysis, { FIXTURES "version-1.margay" } },
  { "model", { "input" }, load_model, { FIXTURES "version-1.margay-model" } },
  { "producers", { "input" }, load_producers, { FIXTURES "version-1.json" } },
  { "lesson", { "input" }, load_lesson, { "../analysis/lesson/version-1.lesson" } },
  { NULL },
};

const MgFuzzTarget *
mg_fuzz_find (const char *name)
{
  const MgFuzzTarget *target = mg_fuzz_targets;

  while (target->name != NULL && !g_str_equal (target->name, name))
    target++;
  return target->name != NULL ? target : NULL;
}

/* Joins the file at @path with those of its stem that the target reads too. */
static GBytes *
pack (const MgFuzzTarget *self, const char *path)
{
  gsize stem_length = strcspn (self->files[0], ".");
  g_autofree char *stem = g_strndup (path, strlen (path) - strlen (self->files[0] + stem_length));
  GString *input = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (self->files) && self->files[i] != NULL; i++)
    {
      g_autofree char *part = g_strconcat (stem, self->files[i] + stem_length, NULL);
      g_autofree char *contents = NULL;
      g_autoptr (GError) error = NULL;
      gsize size;

      g_file_get_contents (part, &contents, &size, &error);
      g_assert_no_error (error);
      g_string_append_len (g_string_append (input, i > 0 ? MG_FUZZ_SEPARATOR : ""), contents, size);
    }
  return g_string_free_to_bytes (input);
}

GPtrArray *
mg_fuzz_dup_seeds (const MgFuzzTarget *self, const char *folder)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  MgRun run = mg_run_make (2, 2, 6);
  g_autofree MgWritten *records = (MgWritten *) run.records;

  records[2].lacks_end = records[10].lacks_start = TRUE;
  for (const char *const *seed = self->seeds; *seed != NULL; seed++)
    {
      g_autofree char *path = g_build_filename (folder, *seed, NULL);

      g_ptr_array_add (
          seeds, self->load == load_model
                     ? convert_model (path, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB))
                     : pack (self, path));
    }
  for (const MgFormatWriter *writer = mg_format_writers; writer->format != NULL; writer++)
    if (g_str_equal (writer->format, self->name))
      {
        g_autofree char *path = writer->write (&run, self->name);

        g_ptr_array_add (seeds, pack (self, path));
      }
  return seeds;
}

gboolean
mg_fuzz_run (const MgFuzzTarget *self, const char *data, gsize size)
{
  g_autofree char *folder = mg_test_dup_scratch_path ("traces");
  g_autofree char *path = mg_test_dup_scratch_path (self->files[0]);
  g_autoptr (GError) error = NULL;
  const char *end = data + size;
  gboolean loaded;

  g_mkdir_with_parents (folder, 0700);
  for (gsize i = 0; i < G_N_ELEMENTS (self->files) && self->files[i] != NULL; i++)
    {
      const char *stop = memmem (data, end - data, MG_FUZZ_SEPARATOR, strlen (MG_FUZZ_SEPARATOR));

      g_free (mg_test_write_file (self->files[i], data, (stop != NULL ? stop : end) - data));
      data = stop != NULL ? stop + strlen (MG_FUZZ_SEPARATOR) : end;
    }

  loaded = self->load (path, size, &error);
  g_assert_true (loaded == (error == NULL));
  g_assert_true (loaded || g_utf8_validate (error->message, -1, NULL));
  return loaded;
}

const char *__lsan_default_suppressions (void);

/* libotf2 does not free all that it has read when it gives up on a damaged file. The other tests
 * show that sound archives leave nothing behind. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:libopen-trace-format2.so\nleak:libotf2.so\n";
}
