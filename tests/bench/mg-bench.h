/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the benchmarks share. */

#pragma once

#include <glib.h>

static inline double
mg_bench_get_ms (void)
{
  return g_get_monotonic_time () / 1e3;
}

/* Sorts @numbers. */
double mg_bench_get_median (double *numbers, gsize n);

typedef struct
{
  double seconds;
  double megabytes; /* at its peak; never less than this process has when it starts the other */
  gboolean succeeded;
} MgBenchRun;

/* The quickest of @n_runs of a command line, whose output is dropped. */
MgBenchRun mg_bench_run (guint n_runs, const char *format, ...) G_GNUC_PRINTF (2, 3);
