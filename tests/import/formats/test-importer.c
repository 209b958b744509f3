/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>

#include "bench/import/formats/mg-write.h"
#include "import/formats/mg-expect.h"
#include "util/mg-parallel.h"

#define N_RANKS 5
#define N_ITERATIONS 700
#define N_STEPS (N_RANKS * N_ITERATIONS)

static void
check_run (const MgTrace *trace)
{
  static const double seconds[] = { 900e-6, 490e-6, 300e-6 };
  g_autofree char *repairs = mg_test_trace_describe_repairs (trace);

  g_assert_cmpstr (repairs, ==, "");
  for (int kind = 0; kind < MG_WRITTEN_MESSAGE; kind++)
    {
      MgTotal total = mg_expect_sum (trace, MG_KIND_STATE, mg_written_names[kind]);

      g_assert_cmpuint (total.count, ==, N_STEPS);
      g_assert_cmpfloat_with_epsilon (total.seconds, N_STEPS * seconds[kind], 1e-9);
    }

  g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, N_STEPS);
  for (const MgType *type = trace->types; type < trace->types + trace->n_types; type++)
    for (gsize i = 0; type->kind == MG_KIND_LINK && i < type->n_records; i++)
      {
        const MgLink *link = &type->links[i];

        g_assert_cmpfloat_with_epsilon (
            mg_clock_get_duration (&trace->clock, link->end - link->start), 180e-6, 1e-12);
        g_assert_true (link->to > link->from || i % N_RANKS == N_RANKS - 1);
      }
}

static char *
dump (const char *path, const char *format)
{
  const char *words[] = {
    g_getenv ("MARGAY_CLI"), "dump", "--no-cache", "--format", format, path, NULL
  };
  g_autofree char *rows = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               &rows, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return mg_test_write_file ("dump", rows, -1);
}

static void
test_same_run (gconstpointer data)
{
  const MgFormatWriter *writer = data;
  MgRun run = mg_run_make (N_RANKS, N_ITERATIONS, 100);
  g_autofree char *path = writer->write (&run, writer->format);
  g_autofree char *first = NULL;

  for (guint n_threads = 1; n_threads <= 4; n_threads += 3)
    {
      g_autoptr (MgTrace) trace = NULL;
      g_autofree char *description = NULL;

      mg_parallel_set_n_threads (n_threads);
      trace = mg_test_trace_load (path);
      g_assert_cmpstr (trace->format, ==, writer->format);
      check_run (trace);
      description = mg_test_trace_describe (trace);
      g_assert_true (first == NULL || g_str_equal (first, description));
      if (first == NULL)
        first = g_steal_pointer (&description);
    }
  g_free ((gpointer) run.records);
}

static void
check_read_back (const char *path, const char *format)
{
  g_autofree char *rows = dump (path, format);
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);
  g_autoptr (MgTrace) again = mg_test_trace_load (rows);

  g_assert_cmpuint (again->n_containers, ==, trace->n_containers);
  g_assert_cmpmem (again->n_records, sizeof again->n_records, trace->n_records,
                   sizeof trace->n_records);
  for (const MgValue *value = trace->values; value < trace->values + trace->n_values; value++)
    {
      MgKind kind = trace->types[value->type].kind;
      MgTotal before = mg_expect_sum (trace, kind, value->name);
      MgTotal after = mg_expect_sum (again, kind, value->name);

      g_assert_cmpuint (after.count, ==, before.count);
      g_assert_cmpfloat_with_epsilon (after.seconds, before.seconds, 1e-12);
    }
}

static void
test_read_back (void)
{
  static const char *const samples[] = { "slices.json", "async.json", "hybrid.prv", "whole.pjdump",
                                         "states.csv" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (samples); i++)
    check_read_back (g_test_get_filename (G_TEST_DIST, MG_SAMPLES, samples[i / 2], NULL),
                     i % 2 ? "csv" : "text");
}

static char *
make_folder (const char *name)
{
  char *path = mg_test_dup_scratch_path (name);

  g_assert_cmpint (g_mkdir (path, 0700), ==, 0);
  return path;
}

static char *
write_rank (const char *name, int rank, const char *base)
{
  g_autofree char *text = g_strdup_printf (
      "{\"distributedInfo\":{\"backend\":\"nccl\",\"rank\":%d},\"traceEvents\":["
      "{\"ph\":\"X\",\"name\":\"step\",\"pid\":1,\"tid\":1,\"ts\":500000,\"dur\":250000}],"
      "\"baseTimeNanoseconds\":%s}",
      rank, base);

  return mg_test_write_file (name, text, -1);
}

static void
test_file_a_rank (void)
{
  g_autofree char *folder = make_folder ("ranks");
  g_autofree char *later = write_rank ("ranks/a.json", 1, "1711964647000000000");
  g_autofree char *earlier = write_rank ("ranks/b.json", 0, "1711964646000000000");
  g_autoptr (MgTrace) of_folder = NULL;
  g_autoptr (MgTrace) of_paths = mg_import_load (
      (const char *[]){ later, earlier, NULL }, &(MgImportOptions){ .no_cache = TRUE }, NULL, NULL);
  const char *expected = "bounds 0.5 1.75\n"
                         "root / 0.5 1.75\n"
                         "file /rank 0 0.5 1.75\n"
                         "process /rank 0/process 1 0.5 1.75\n"
                         "thread /rank 0/process 1/thread 1 0.5 1.75\n"
                         "  Slice\n"
                         "    depth 0: 0.5 0.75 step\n"
                         "file /rank 1 0.5 1.75\n"
                         "process /rank 1/process 1 0.5 1.75\n"
                         "thread /rank 1/process 1/thread 1 0.5 1.75\n"
                         "  Slice\n"
                         "    depth 0: 1.5 1.75 step\n";

  g_free (mg_test_write_file ("ranks/settings.json", "{\"lr\": 1}", -1));
  of_folder = mg_test_trace_load (folder);
  mg_expect_description (of_folder, expected);
  mg_expect_description (of_paths, expected);
}

static void
test_folders (void)
{
  MgRun run = mg_run_make (2, 1, 10);
  g_autofree char *folder = make_folder ("folder");
  g_autofree char *paraver = NULL;
  g_autofree char *chrome = NULL;
  g_autoptr (MgTrace) trace = NULL;

  mg_expect_refusal (folder, MG_ERROR_EMPTY, "*holds no trace*");

  paraver = mg_write_paraver (&run, "folder/a");
  trace = mg_test_trace_load (folder);
  g_assert_cmpuint (mg_expect_sum (trace, MG_KIND_STATE, "MPI_Wait").count, ==, 2);

  chrome = mg_write_chrome (&run, "folder/b");
  mg_expect_refusal (folder, MG_ERROR_INVALID, "*several traces*“a.prv” and “b.json”*");
  mg_expect_refusal_of ((const char *[]){ paraver, paraver, NULL }, NULL, MG_ERROR_USAGE,
                        "*is one file*");
  mg_expect_refusal_of ((const char *[]){ chrome, paraver, NULL }, NULL, MG_ERROR_USAGE,
                        "*a.prv: *another format*");
  mg_expect_refusal_of ((const char *[]){ chrome, NULL }, "thread", MG_ERROR_USAGE, "*Only MPE*");
  g_free ((gpointer) run.records);
}

static void
test_lone_anchor (void)
{
  g_autofree char *path = mg_test_write_file ("lone.otf2", "\x03\x42OTF2", 7);

#ifdef HAVE_OTF2
  mg_expect_refusal (path, MG_ERROR_NEEDS_FOLDER, "*“lone.def”*");
#else
  mg_expect_refusal (path, MG_ERROR_INVALID, "*built without OTF2*");
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const MgFormatWriter *writer = mg_format_writers; writer->format != NULL; writer++)
    {
      g_autofree char *path = g_strconcat ("/importer/same-run/", writer->format, NULL);

      g_test_add_data_func (path, writer, test_same_run);
    }
  g_test_add_func ("/importer/read-back", test_read_back);
  g_test_add_func ("/importer/file-a-rank", test_file_a_rank);
  g_test_add_func ("/importer/folders", test_folders);
  g_test_add_func ("/importer/lone-anchor", test_lone_anchor);
  return g_test_run ();
}
