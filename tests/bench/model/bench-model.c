/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times every operator and every command on traces of usual and of awkward shapes. The first
 * argument is margay-cli; a second keeps only the shapes whose names hold it. */

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/mg-analysis.h"
#include "mg-generator.h"
#include "support/mg-test.h"

/* A space-time solve takes time in the cube of the slices. */
#define MAX_SPACE_TIME_SLICES 500

typedef struct
{
  const char *name;
  guint n_ranks;
  guint n_states;
  guint n_values;
  guint depth;
  guint n_slices;
  gboolean has_all_kinds;
  gboolean links_only;
} Shape;

static const Shape shapes[] = {
  { "small", 16, 5000, 8, 1, 100 },
  { "usual", 1024, 5000000, 8, 1, 100 },
  { "all kinds of record", 1024, 2000000, 8, 1, 100, .has_all_kinds = TRUE },
  { "many producers", 100000, 3000000, 4, 1, 100 },
  { "many values", 4, 1000000, 10000, 1, 100 },
  { "deep nesting", 16, 2000000, 8, 1000, 100 },
  { "links only", 1024, 3000000, 8, 1, 100, .links_only = TRUE },
  { "one producer", 1, 5000000, 8, 1, 100 },
  { "many slices", 64, 1000000, 8, 1, 5000 },
};

static const char *const commands[] = {
  "info",
  "dump",
  "stats",
  "stats --by-producer --format csv",
  "model --format csv",
  "aggregate",
  "aggregate --dimension space-time",
  "aggregate --dimension space-time --group similarity",
  "levels",
  "findings",
};

/* Moves @analysis on to @request, and prints the time that took. */
static void
step (MgAnalysis **analysis, MgSource *source, const MgRequest *request, const char *what)
{
  g_autoptr (MgAnalysis) previous = *analysis;
  g_autoptr (GError) error = NULL;
  g_autoptr (GTimer) timer = g_timer_new ();

  *analysis = mg_analysis_new (source, request, previous, NULL, &error);
  printf ("  %8.1f ms  %s%s%s\n", g_timer_elapsed (timer, NULL) * 1e3, what,
          error != NULL ? ": " : "", error != NULL ? error->message : "");
}

static void
time_exploring (MgSource *source, const Shape *shape)
{
  const MgTrace *trace = source->trace;
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autofree guint8 *chosen = g_new (guint8, trace->n_containers);

  request->n_slices = shape->n_slices;
  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    if (mg_operator_get_obstacle (*op, trace) == NULL)
      {
        request->filter.op = (char *) (*op)->name;
        step (&analysis, source, request, (*op)->name);
      }
  request->filter.op = NULL;
  step (&analysis, source, request, "the default operator");

  request->n_parts = 20;
  step (&analysis, source, request, "a change of level");
  mg_request_set_bounds (request, trace, trace->end / 5, trace->end - trace->end / 7);
  step (&analysis, source, request, "a zoom");

  for (guint32 c = 0; c < trace->n_containers; c++)
    chosen[c] = c % 2;
  request->filter.producers = mg_producer_set_new_from_flags (trace, chosen);
  step (&analysis, source, request, "every other producer");
}

static void
time_command (const char *program, const char *command, const char *path, guint n_slices)
{
  g_autofree char *line =
      g_strdup_printf ("'%s' %s '%s' --no-cache --slices %u", program, command, path, n_slices);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_auto (GStrv) words = NULL;
  struct rusage usage;
  int status;
  GPid child;

  if (!g_shell_parse_argv (line, NULL, &words, NULL) ||
      !g_spawn_async (NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                      NULL, NULL, &child, NULL) ||
      wait4 (child, &status, 0, &usage) != child)
    g_error ("Cannot run %s", line);
  printf ("  %8.1f ms  %s, %u slices (%ld MB)%s\n", g_timer_elapsed (timer, NULL) * 1e3, command,
          n_slices, usage.ru_maxrss / 1024, status == 0 ? "" : ": refused");
}

static char *
generate (const Shape *shape)
{
  char *path = mg_test_dup_scratch_path ("shape.paje");
  MgGeneratorParams params = mg_generator_params_default ();
  g_autoptr (GError) error = NULL;

  params.n_ranks = shape->n_ranks;
  params.n_states = shape->n_states;
  params.n_values = shape->n_values;
  params.depth = shape->depth;
  params.links = params.variables = params.events = shape->has_all_kinds;
  params.links_only = shape->links_only;
  if (!mg_generator_write_path (&params, path, NULL, &error))
    g_error ("%s", error->message);
  return path;
}

/* In a process of its own, since a child's peak memory starts from its parent's. */
static void
explore_apart (const char *path, const Shape *shape)
{
  pid_t child = fork ();

  if (child == 0)
    {
      time_exploring (mg_source_load ((const char *[]){ path, NULL },
                                      &(MgImportOptions){ .no_cache = TRUE }, NULL, NULL),
                      shape);
      _exit (0);
    }
  waitpid (child, NULL, 0);
}

int
main (int argc, char **argv)
{
  setlinebuf (stdout);
  for (const Shape *shape = shapes; argc > 1 && shape < shapes + G_N_ELEMENTS (shapes); shape++)
    {
      g_autofree char *path = NULL;

      if (argc > 2 && strstr (shape->name, argv[2]) == NULL)
        continue;
      printf ("%s: %u producers, %u states, %u values, depth %u, %u slices\n", shape->name,
              shape->n_ranks, shape->n_states, shape->n_values, shape->depth, shape->n_slices);
      path = generate (shape);
      explore_apart (path, shape);
      for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
        time_command (argv[1], commands[i], path,
                      strstr (commands[i], "space-time") != NULL
                          ? MIN (shape->n_slices, MAX_SPACE_TIME_SLICES)
                          : shape->n_slices);
    }
  return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
