/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times margay-cli, which is the first argument, as a whole process on the project's headline
 * cases, beside pj_dump where that is installed. A second argument, "large", takes the 6 GB trace
 * in their place. */

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>

#include "bench/mg-bench.h"
#include "mg-generator.h"
#include "support/mg-test.h"

#define N_RUNS 7
#define N_PEER_RUNS 2

typedef struct
{
  const char *name;
  guint64 n_states;
  guint n_ranks;
  const char *fan_outs;
  MgDialect dialect;
  gboolean links;
  const char *command;
} Case;

static const Case readings[] = {
  { "5 million states", 5000000, 1024, .command = "aggregate" },
  { "3 million states, 1 million links", 3000000, 1024, .links = TRUE, .command = "aggregate" },
  { "3 million states as StarPU writes them", 3000000, 1024, .dialect = MG_DIALECT_STARPU,
    .command = "aggregate" },
};

static const Case aggregations[] = {
  { "1 million states, 512 x 8 x 600, all levels", 1000000, 512, .command = "levels --slices 600" },
  { "500,000 states, space-time, 1,024 x 8 x 100, one p", 500000, 1024, "8x16x8",
    .command = "aggregate --dimension space-time --p 0.1" },
};

static const Case large = { "125 million states", 125000000, 1024 };

/* Prints and returns the shortest of @n_runs, in seconds. */
static double
time_process (const char *program, const char *arguments, const char *path, guint n_runs)
{
  g_autofree char *name = g_path_get_basename (program);
  MgBenchRun run = mg_bench_run (n_runs, "'%s' %s '%s'", program, arguments, path);

  printf ("  %7.3f s %6.0f MB  %s %s%s\n", run.seconds, run.megabytes, name, arguments,
          run.succeeded ? "" : ": refused");
  return run.succeeded ? run.seconds : NAN;
}

static char *
generate (const Case *shape)
{
  char *path = mg_test_dup_scratch_path ("trace.paje");
  MgGeneratorParams params = mg_generator_params_default ();
  g_autoptr (GError) error = NULL;
  GStatBuf status;

  params.n_states = shape->n_states;
  params.n_ranks = shape->n_ranks;
  params.fan_outs = shape->fan_outs;
  params.dialect = shape->dialect;
  params.links = shape->links;
  if (!mg_generator_write_path (&params, path, NULL, &error) || g_stat (path, &status) != 0)
    g_error ("Cannot write %s", path);
  printf ("%s (%.0f MB)\n", shape->name, status.st_size / 1e6);
  return path;
}

static void
time_case (const char *program, const Case *shape, const char *peer)
{
  g_autofree char *path = generate (shape);
  g_autofree char *arguments = g_strconcat (shape->command, " --no-cache", NULL);
  double own = time_process (program, arguments, path, N_RUNS);

  if (peer != NULL)
    printf ("  %7.1f times as fast\n", time_process (peer, "-q -o", path, N_PEER_RUNS) / own);
}

static void
time_large (const char *program)
{
  g_autofree char *path = generate (&large);
  g_autofree char *cache = mg_test_dup_scratch_path ("cache");

  g_setenv ("XDG_CACHE_HOME", cache, TRUE);
  time_process (program, "aggregate --no-cache", path, 2);
  puts (" filling the cache:");
  time_process (program, "aggregate", path, 1);
  puts (" from the cache; --timings tells the stages apart:");
  time_process (program, "aggregate", path, 3);
  time_process (program, "aggregate --timings --start 100 --end 300", path, 1);
  time_process (program, "aggregate --timings --operator state-mean", path, 1);
}

int
main (int argc, char **argv)
{
  g_autofree char *peer = g_find_program_in_path ("pj_dump");

  setlinebuf (stdout);
  if (argc < 2)
    return EXIT_FAILURE;

  if (argc > 2)
    {
      time_large (argv[1]);
      return EXIT_SUCCESS;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (readings); i++)
    time_case (argv[1], &readings[i], peer);
  for (gsize i = 0; i < G_N_ELEMENTS (aggregations); i++)
    time_case (argv[1], &aggregations[i], NULL);
  return EXIT_SUCCESS;
}
