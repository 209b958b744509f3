/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Compression, pipes, limits, and files that misbehave. */

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "import/mg-chunks.h"
#include "import/mg-importer.h"
#include "mg-generator.h"
#include "support/mg-test-trace.h"
#include "support/mg-test.h"

#include "util/mg-error.h"
#include "util/mg-hash.h"
#include "util/mg-parallel.h"

#define HEADER "%EventDef PajeUnknown 1\n%EndEventDef\n"

static char *
generate (const char *name, guint64 n_states)
{
  char *path = mg_test_dup_scratch_path (name);
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_ranks = 16;
  params.n_states = n_states;
  g_assert_true (mg_generator_write_path (&params, path, NULL, NULL));
  return path;
}

static char *
compress (const char *filter, const char *text, gsize size, guint n_copies)
{
  char *path = mg_test_dup_scratch_path (filter);
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();

  g_assert_cmpint (archive_write_add_filter_by_name (archive, filter), ==, ARCHIVE_OK);
  archive_write_set_format_raw (archive);
  archive_write_set_bytes_in_last_block (archive, 1);
  g_assert_cmpint (archive_write_open_filename (archive, path), ==, ARCHIVE_OK);
  archive_entry_set_filetype (entry, AE_IFREG);
  archive_write_header (archive, entry);
  for (guint i = 0; i < n_copies; i++)
    archive_write_data (archive, text, size);
  archive_entry_free (entry);
  archive_write_free (archive);
  return path;
}

static void
assert_refused (const char *path, MgProgress *progress, GQuark domain, int code, const char *cause)
{
  const char *paths[] = { path, NULL };
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_import_load (paths, NULL, progress, &error));
  g_assert_error (error, domain, code);
  g_assert_nonnull (strstr (error->message, cause));
}

static void
assert_same_trace (const char *path, const char *other_path)
{
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);
  g_autoptr (MgTrace) other = mg_test_trace_load (other_path);
  g_autofree char *described = mg_test_trace_describe (trace);
  g_autofree char *other_described = mg_test_trace_describe (other);

  g_assert_true (g_str_equal (described, other_described));
}

static void
test_compressed (gconstpointer filter)
{
  g_autofree char *plain = generate ("plain", 30000);
  g_autoptr (GMappedFile) text = g_mapped_file_new (plain, FALSE, NULL);
  g_autofree char *packed =
      compress (filter, g_mapped_file_get_contents (text), g_mapped_file_get_length (text), 1);
  g_autoptr (MgTrace) cut = NULL;

  assert_same_trace (packed, plain);

  g_assert_no_errno (truncate (packed, mg_stamp_take (packed).size * 9 / 10));
  cut = mg_test_trace_load (packed);
  g_assert_cmpuint (cut->repairs[MG_REPAIR_TRUNCATED].count, >, 0);
  g_assert_cmpuint (cut->n_records[MG_KIND_STATE], >, 15000);

  g_assert_no_errno (truncate (packed, 30));
  assert_refused (packed, NULL, MG_ERROR, MG_ERROR_INVALID, "damaged or cut short");
}

/* The writer opens the pipe only after the reader has. */
static void
test_pipe (void)
{
  g_autofree char *plain = generate ("plain", 10000);
  g_autofree char *fifo = mg_test_dup_scratch_path ("fifo");
  g_autoptr (GSubprocess) writer = NULL;

  g_assert_no_errno (mkfifo (fifo, 0600));
  writer =
      g_subprocess_new (0, NULL, "sh", "-c", "sleep 0.2; cat \"$0\" > \"$1\"", plain, fifo, NULL);
  assert_same_trace (fifo, plain);
  g_assert_true (g_subprocess_wait_check (writer, NULL, NULL));
}

static void
test_cancel (void)
{
  g_autofree char *plain = generate ("plain", 10000);
  g_autofree char *silent = mg_test_dup_scratch_path ("silent");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (MgProgress) progress = mg_progress_new (cancellable);

  g_assert_no_errno (mkfifo (silent, 0600));
  g_cancellable_cancel (cancellable);
  assert_refused (plain, progress, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  assert_refused (silent, progress, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
}

static void
test_no_trace (void)
{
  g_autofree char *empty = mg_test_write_file ("empty", "", 0);
  g_autofree char *blank = mg_test_write_file ("blank", "\xEF\xBB\xBF \r\n\n", -1);
  g_autofree char *prose = mg_test_write_file ("prose", "Dear reader,\n", -1);
  g_autofree char *wide = mg_test_write_file ("wide", "\xFF\xFE%\0E\0", 6);
  g_autofree char *absent = mg_test_dup_scratch_path ("absent");

  assert_refused (empty, NULL, MG_ERROR, MG_ERROR_EMPTY, "empty: The file is empty");
  assert_refused (blank, NULL, MG_ERROR, MG_ERROR_EMPTY, "blank: The file is empty");
  assert_refused (prose, NULL, MG_ERROR, MG_ERROR_INVALID, "not a trace");
  assert_refused (wide, NULL, MG_ERROR, MG_ERROR_INVALID, "UTF-16");
  assert_refused (absent, NULL, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "absent: ");
}

static void
test_limits (void)
{
  g_autofree char *filler = g_strnfill (MG_MAX_LINE_LENGTH + (1 << 20), '#');
  g_autofree char *text = g_strconcat (HEADER, filler, "\n", NULL);
  g_autofree char *long_line = mg_test_write_file ("long", text, -1);
  g_autofree char *bomb = NULL;

  assert_refused (long_line, NULL, MG_ERROR, MG_ERROR_LIMIT, "long:3: The line is longer");
  text[(1 << 20) - 1] = '\n';
  bomb = compress ("zstd", text, 1 << 20, 2 * (MG_MAX_EXPANSION_SIZE >> 20));
  assert_refused (bomb, NULL, MG_ERROR, MG_ERROR_LIMIT, "expands");
}

static void
test_changed_while_read (void)
{
  g_autofree char *path = mg_test_write_file ("changing", HEADER, -1);
  g_autoptr (GHashTable) stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  MgReading reading = { .options = &(MgImportOptions){ 0 }, .stamps = stamps };
  g_autoptr (GError) error = NULL;

  mg_reading_depend (&reading, path);
  g_assert_no_errno (truncate (path, 1000));
  g_assert_true (mg_reading_check_files (&reading, NULL));
  g_assert_no_errno (truncate (path, 10));
  g_assert_false (mg_reading_check_files (&reading, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_CHANGED);
}

/* A try misses when the file system's clock ticks between the write and the read. */
static void
test_fresh_file_is_noticed (void)
{
  gboolean noticed = FALSE;

  for (guint turn = 0; turn < 500 && !noticed; turn++)
    {
      g_autofree char *path = mg_test_write_file ("fresh", HEADER, -1);
      g_autoptr (GHashTable) stamps =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      MgReading reading = { (const char *[]){ path, NULL }, &(MgImportOptions){ 0 }, NULL, stamps };
      g_autoptr (MgTrace) trace = mg_importer_read (&reading, NULL);

      g_assert_nonnull (trace);
      noticed = reading.has_fresh_file;
    }
  g_assert_true (noticed);
}

static guint64
hash_states (const char *path)
{
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);
  guint64 hash = 0;

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    hash = mg_hash_bytes (lane->tracks->states, lane->tracks->n_states * sizeof (MgState), hash);
  return hash;
}

/* The columns take 48 MB, and the whole process may have half of that. */
static void
test_larger_than_memory (void)
{
  g_autofree char *path = NULL;
  struct rlimit before;
  guint64 capped;

  if (mg_test_is_sanitized ())
    {
      g_test_skip ("sanitizers need their address space");
      return;
    }
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }

  path = generate ("large", 3000000);
  mg_parallel_set_n_threads (1);
  g_assert_no_errno (getrlimit (RLIMIT_DATA, &before));
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &(struct rlimit){ 24 << 20, before.rlim_max }));
  capped = hash_states (path);
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &before));
  g_assert_cmphex (capped, ==, hash_states (path));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/input/gzip", "gzip", test_compressed);
  g_test_add_data_func ("/input/xz", "xz", test_compressed);
  g_test_add_data_func ("/input/zstd", "zstd", test_compressed);
  g_test_add_data_func ("/input/bzip2", "bzip2", test_compressed);
  g_test_add_func ("/input/pipe", test_pipe);
  g_test_add_func ("/input/cancel", test_cancel);
  g_test_add_func ("/input/no-trace", test_no_trace);
  g_test_add_func ("/input/limits", test_limits);
  g_test_add_func ("/input/changed-while-read", test_changed_while_read);
  g_test_add_func ("/input/fresh-file", test_fresh_file_is_noticed);
  g_test_add_func ("/input/larger-than-memory", test_larger_than_memory);
  return g_test_run ();
}
