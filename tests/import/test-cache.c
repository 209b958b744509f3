/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "import/cache/mg-cache-folder.h"
#include "import/cache/mg-cache.h"
#include "mg-generator.h"
#include "support/mg-test-trace.h"
#include "support/mg-test.h"
#include "trace/mg-meter.h"

/* Files newer than a tick of the file system's clock are not cached. */
#define TICK_US 30000

static char *
generate (const char *name, guint64 n_states)
{
  char *path = mg_test_dup_scratch_path (name);
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_ranks = 2;
  params.n_states = n_states;
  params.depth = 2;
  params.dialect = MG_DIALECT_STARPU;
  params.links = params.variables = params.events = TRUE;
  g_assert_true (mg_generator_write_path (&params, path, NULL, NULL));
  g_usleep (TICK_US);
  mg_cache_set_limits (0, MG_CACHE_DEFAULT_CAPACITY);
  return path;
}

static MgTrace *
load (const char *path)
{
  const char *paths[] = { path, NULL };
  MgTrace *trace = mg_import_load (paths, NULL, NULL, NULL);

  g_assert_nonnull (trace);
  mg_cache_wait ();
  return trace;
}

static gboolean
is_cached (const char *path)
{
  const char *paths[] = { path, NULL };
  g_autoptr (MgTrace) trace = mg_cache_load (&(MgReading){ paths, &(MgImportOptions){ 0 } });

  return trace != NULL;
}

static void
overwrite (const char *path, off_t offset, char byte)
{
  int fd = open (path, O_WRONLY);

  g_assert_cmpint (pwrite (fd, &byte, 1, offset), ==, 1);
  close (fd);
}

static char *
dup_only_file (void)
{
  g_autofree char *folder = mg_cache_folder_dup_path ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  char *path = g_build_filename (folder, g_dir_read_name (listing), NULL);

  g_assert_null (g_dir_read_name (listing));
  return path;
}

static char *
describe (const MgTrace *trace)
{
  g_autoptr (MgMeter) meter = mg_meter_new (trace);
  g_autoptr (MgSlicing) slicing = mg_slicing_new (trace->start, trace->end, 3);
  g_autofree double *cells = g_new0 (double, 3 * trace->n_values);
  g_autofree char *records = mg_test_trace_describe (trace);
  g_autofree char *repairs = mg_test_trace_describe_repairs (trace);
  g_autofree char *measured = NULL;
  const MgLane *lane = trace->lanes;

  while (lane->kind != MG_KIND_STATE)
    lane++;
  mg_meter_measure (meter, lane, MG_MEASURE_INNERMOST, slicing, cells);
  measured = g_base64_encode ((const guchar *) cells, 3 * trace->n_values * sizeof *cells);
  return g_strconcat (records, repairs, measured, trace->format, NULL);
}

static void
test_equals_fresh (void)
{
  g_autofree char *path = generate ("trace", 40000);
  g_autofree char *fresh = NULL;
  g_autofree char *cached = NULL;
  g_autoptr (MgTrace) read = NULL;
  g_autoptr (MgTrace) mapped = NULL;

  g_assert_no_errno (truncate (path, mg_stamp_take (path).size - 200));
  g_usleep (TICK_US);
  read = mg_test_trace_load (path);
  fresh = describe (read);
  mg_cache_wait ();
  g_assert_cmpuint (mg_cache_folder_measure (), ==, 0);

  mg_trace_unref (load (path));
  g_assert_true (is_cached (path));
  mapped = load (path);
  mg_cache_folder_clear ();
  g_assert_cmpuint (mg_cache_folder_measure (), ==, 0);
  cached = describe (mapped);
  g_assert_true (g_str_equal (cached, fresh));
}

static void
test_trace_changes (void)
{
  g_autofree char *path = generate ("trace", 100);
  struct stat before;

  mg_trace_unref (load (path));
  g_assert_true (is_cached (path));

  /* Not even the same size and time of modification hide it. */
  g_assert_no_errno (stat (path, &before));
  overwrite (path, before.st_size - 1, ' ');
  g_assert_no_errno (
      utimensat (AT_FDCWD, path, (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
  g_assert_false (is_cached (path));
}

static void
test_damage (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  g_autofree char *path = generate ("trace", 100);
  g_autofree char *file = NULL;
  g_autofree char *bytes = NULL;
  gsize size;

  mg_trace_unref (load (path));
  file = dup_only_file ();
  g_assert_true (g_file_get_contents (file, &bytes, &size, NULL));
  for (gsize offset = 0; offset < size;
       offset += offset < 64 ? 1 : g_rand_int_range (random, 1, 99))
    {
      overwrite (file, offset, bytes[offset] ^ 1 << offset % 8);
      g_assert_false (is_cached (path));
      overwrite (file, offset, bytes[offset]);
    }
  g_assert_true (is_cached (path));

  while (size > 0)
    {
      size = size * 4 / 5;
      g_assert_no_errno (truncate (file, size));
      g_assert_false (is_cached (path));
    }
  mg_trace_unref (load (path));
  g_assert_true (is_cached (path));
}

static void
test_eviction (void)
{
  g_autofree char *first = generate ("trace1", 1000);
  g_autofree char *second = generate ("trace2", 1000);
  g_autofree char *third = generate ("trace3", 1000);
  const char *order[] = { second, first, third };

  mg_trace_unref (load (first));
  mg_cache_set_limits (0, mg_cache_folder_measure () * 5 / 2);
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      g_usleep (TICK_US);
      mg_trace_unref (load (order[i]));
    }
  g_assert_true (is_cached (first));
  g_assert_false (is_cached (second));
  g_assert_true (is_cached (third));
}

static void
test_unwritable (void)
{
  g_autofree char *path = generate ("trace", 1000);
  g_autofree char *folder = mg_cache_folder_dup_path ();
  struct rlimit before;

  /* A limit on the size of files fails a write as a full disk does. */
  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &before));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, before.rlim_max }));
  mg_trace_unref (load (path));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &before));
  g_assert_cmpuint (mg_cache_folder_measure (), ==, 0);

  g_assert_no_errno (g_rmdir (folder));
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  mg_trace_unref (load (path));
  g_assert_false (is_cached (path));
  g_assert_no_errno (g_unlink (folder));
}

static void
run_with_empty_cache (gconstpointer test)
{
  mg_cache_folder_clear ();
  ((GTestFunc) test) ();
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = mg_test_dup_scratch_path ("cache");

  g_setenv ("XDG_CACHE_HOME", folder, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/cache/equals-fresh", test_equals_fresh, run_with_empty_cache);
  g_test_add_data_func ("/cache/trace-changes", test_trace_changes, run_with_empty_cache);
  g_test_add_data_func ("/cache/damage", test_damage, run_with_empty_cache);
  g_test_add_data_func ("/cache/eviction", test_eviction, run_with_empty_cache);
  g_test_add_data_func ("/cache/unwritable", test_unwritable, run_with_empty_cache);
  return g_test_run ();
}
