/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times each reader, from opening the file to a finished trace, at two sizes ten times apart, and
 * OTF2's beside otf2-print where that is installed. An argument picks one format. */

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/import/formats/mg-write.h"
#include "bench/mg-bench.h"
#include "import/mg-reading.h"
#include "support/mg-test-trace.h"

#define N_RUNS 5
#define BLOCK_LENGTH 1600
/* libotf2 takes minutes to write more. */
#define MAX_OTF2_RANKS 10000

static const struct
{
  guint n_ranks;
  guint n_iterations;
} shapes[] = {
  { 8, 6250 }, { 8, 62500 }, { 1, 500000 }, { 1000, 500 }, { 10000, 5 }, { 100000, 5 }
};

static double
time_reading (const char *path)
{
  double best = G_MAXDOUBLE;

  for (int run = 0; run < N_RUNS; run++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();
      MgTrace *trace = mg_test_trace_load (path);

      best = MIN (best, g_timer_elapsed (timer, NULL));
      mg_trace_unref (trace);
    }
  return best;
}

static void
time_format (const MgFormatWriter *writer, const MgRun *run)
{
  g_autofree char *name =
      g_strdup_printf ("%s-%u-%zu", writer->format, run->n_ranks, run->n_records);
  g_autofree char *path = writer->write (run, name);
  double seconds = time_reading (path);
  double megabytes = mg_stamp_take (path).size / 1e6;

  printf ("%-8s %5u ranks %8zu records %7.3f s", writer->format, run->n_ranks, run->n_records,
          seconds);
  if (g_str_equal (writer->format, "otf2"))
    {
      MgBenchRun peer = mg_bench_run (N_RUNS, "otf2-print --silent '%s'", path);

      printf (" %6.1f times as fast as otf2-print --silent\n",
              peer.succeeded ? peer.seconds / seconds : 0);
    }
  else
    printf (" %6.0f MB %6.0f MB/s\n", megabytes, megabytes / seconds);
  g_remove (path);
}

int
main (int argc, char **argv)
{
  setlinebuf (stdout);
  for (const MgFormatWriter *writer = mg_format_writers; writer->format != NULL; writer++)
    for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
      if ((argc < 2 || g_str_equal (argv[1], writer->format)) &&
          (shapes[i].n_ranks <= MAX_OTF2_RANKS || !g_str_equal (writer->format, "otf2")))
        {
          MgRun run = mg_run_make (shapes[i].n_ranks, shapes[i].n_iterations, BLOCK_LENGTH);

          time_format (writer, &run);
          g_free ((gpointer) run.records);
        }
  return EXIT_SUCCESS;
}
