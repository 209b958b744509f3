/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/mg-bench.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

static int
compare_numbers (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
mg_bench_get_median (double *numbers, gsize n)
{
  qsort (numbers, n, sizeof *numbers, compare_numbers);
  return numbers[n / 2];
}

MgBenchRun
mg_bench_run (guint n_runs, const char *format, ...)
{
  const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                            G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
  MgBenchRun best = { .seconds = G_MAXDOUBLE, .succeeded = TRUE };
  g_autofree char *line = NULL;
  g_auto (GStrv) words = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_shell_parse_argv (line, NULL, &words, NULL))
    g_error ("Cannot parse %s", line);

  for (guint run = 0; run < n_runs; run++)
    {
      double start = mg_bench_get_ms ();
      struct rusage usage;
      int status;
      GPid child;

      if (!g_spawn_async (NULL, words, NULL, flags, NULL, NULL, &child, NULL) ||
          wait4 (child, &status, 0, &usage) != child)
        return (MgBenchRun){ 0 };
      best = (MgBenchRun){ MIN (best.seconds, (mg_bench_get_ms () - start) / 1e3),
                           usage.ru_maxrss / 1024.0, best.succeeded && status == 0 };
    }
  return best;
}
