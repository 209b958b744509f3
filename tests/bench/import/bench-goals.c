/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times margay-cli, which is the first argument, as a whole process on the project's headline
 * cases, beside pj_dump where that is installed. A second argument, "large", takes the 6 GB trace
 * in their place; any others are traces to take. */

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>

#include "bench/mg-bench.h"
#include "mg-generator.h"
#include "support/mg-test.h"

#define N_RUNS 7
#define N_TURNS 5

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

/* Those with no command are read and aggregated, beside pj_dump. */
static const Case cases[] = {
  { "5 million states", 5000000, 1024 },
  { "3 million states, 1 million links", 3000000, 1024, .links = TRUE },
  { "3 million states with long aliases and five fields", 3000000, 1024,
    .dialect = MG_DIALECT_STARPU },
  { "1 million states, 512 x 8 x 600, all levels", 1000000, 512,
    .command = "levels --slices 600 --no-cache" },
  { "500,000 states, space-time, 1,024 x 8 x 100, one p", 500000, 1024, "8x16x8",
    .command = "aggregate --dimension space-time --p 0.1 --no-cache" },
};

static const Case large = { "125 million states", 125000000, 1024 };

/* Prints the shortest of @n_runs. */
static void
time_process (const char *program, const char *arguments, const char *path, guint n_runs)
{
  g_autofree char *name = g_path_get_basename (program);
  MgBenchRun run = mg_bench_run (n_runs, "'%s' %s '%s'", program, arguments, path);

  printf ("  %7.3f s %6.0f MB  %s %s%s\n", run.seconds, run.megabytes, name, arguments,
          run.succeeded ? "" : ": refused");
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

/* The two take turns, so that both meet the machine in the same moods. */
static void
time_beside_peer (const char *program, const char *path)
{
  double own[N_TURNS], peer[N_TURNS];
  MgBenchRun run = { 0 }, peer_run = { 0 };

  for (guint turn = 0; turn < N_TURNS; turn++)
    {
      run = mg_bench_run (1, "'%s' aggregate --no-cache '%s'", program, path);
      peer_run = mg_bench_run (1, "pj_dump -q -o '%s'", path);
      own[turn] = run.succeeded ? run.seconds : NAN;
      peer[turn] = peer_run.seconds;
    }

  run.seconds = mg_bench_get_median (own, N_TURNS);
  peer_run.seconds = mg_bench_get_median (peer, N_TURNS);
  printf ("  %7.3f s %6.0f MB  margay-cli aggregate --no-cache\n", run.seconds, run.megabytes);
  if (peer_run.succeeded)
    printf ("  %7.3f s %6.0f MB  pj_dump -q -o, %.1f times as long\n", peer_run.seconds,
            peer_run.megabytes, peer_run.seconds / run.seconds);
  else
    puts ("  pj_dump is not installed, or refuses the trace");
}

static void
time_case (const char *program, const Case *shape)
{
  g_autofree char *path = generate (shape);

  if (shape->command != NULL)
    time_process (program, shape->command, path, N_RUNS);
  else
    time_beside_peer (program, path);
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
  puts (" from the cache:");
  time_process (program, "aggregate", path, 3);
  time_process (program, "aggregate --start 100 --end 300", path, 1);
  time_process (program, "aggregate --operator state-mean", path, 1);
}

int
main (int argc, char **argv)
{
  setlinebuf (stdout);
  if (argc < 2)
    return EXIT_FAILURE;

  for (gsize i = 0; argc == 2 && i < G_N_ELEMENTS (cases); i++)
    time_case (argv[1], &cases[i]);
  for (int i = 2; i < argc; i++)
    if (g_str_equal (argv[i], "large"))
      {
        time_large (argv[1]);
      }
    else
      {
        puts (argv[i]);
        time_beside_peer (argv[1], argv[i]);
      }
  return EXIT_SUCCESS;
}
