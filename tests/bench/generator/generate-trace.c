/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "mg-generator.h"

#include <stdlib.h>

static MgGeneratorParams params;
static char *fan_outs;
static char *output;
static gboolean starpu;

/* clang-format off */
static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write here, not to standard output", "FILE" },
  { "seed", 0, 0, G_OPTION_ARG_INT, &params.seed, "Seed of the noise (1)", "N" },
  { "starpu", 0, 0, G_OPTION_ARG_NONE, &starpu, "Write as StarPU does, not as SimGrid", NULL },
  { "ranks", 0, 0, G_OPTION_ARG_INT, &params.n_ranks, "Ranks of a flat trace (1024)", "N" },
  { "tree", 0, 0, G_OPTION_ARG_STRING, &fan_outs, "Fan-outs, in place of --ranks", "8x16x8" },
  { "nested", 0, 0, G_OPTION_ARG_NONE, &params.nested_ranks, "Put each rank inside the one before", NULL },
  { "states", 0, 0, G_OPTION_ARG_INT64, &params.n_states, "States, rounded to whole iterations (5000000)", "N" },
  { "values", 0, 0, G_OPTION_ARG_INT, &params.n_values, "Distinct state values (8)", "N" },
  { "depth", 0, 0, G_OPTION_ARG_INT, &params.depth, "Nesting of computations (1)", "N" },
  { "phases", 0, 0, G_OPTION_ARG_INT, &params.n_phases, "Phases (3)", "N" },
  { "iteration", 0, 0, G_OPTION_ARG_DOUBLE, &params.iteration_s, "Length of an iteration (0.01)", "SECONDS" },
  { "noise", 0, 0, G_OPTION_ARG_DOUBLE, &params.noise, "Relative deviation of durations (0.03)", "X" },
  { "skew", 0, 0, G_OPTION_ARG_DOUBLE, &params.skew, "Relative deviation of the ranks' speeds (0)", "X" },
  { "fault-ranks", 0, 0, G_OPTION_ARG_INT, &params.fault_n_ranks, "How many ranks slow down (0)", "N" },
  { "fault-first", 0, 0, G_OPTION_ARG_INT, &params.fault_first_rank, "The first of them (0)", "RANK" },
  { "fault-scattered", 0, 0, G_OPTION_ARG_NONE, &params.fault_scattered, "Draw them at random", NULL },
  { "fault-from", 0, 0, G_OPTION_ARG_DOUBLE, &params.fault_from, "From this fraction of the iterations (0.4)", "X" },
  { "fault-to", 0, 0, G_OPTION_ARG_DOUBLE, &params.fault_to, "To this fraction (0.6)", "X" },
  { "fault-factor", 0, 0, G_OPTION_ARG_DOUBLE, &params.fault_factor, "How many times as long they compute (2)", "X" },
  { "links", 0, 0, G_OPTION_ARG_NONE, &params.links, "Add a message for each exchange", NULL },
  { "links-only", 0, 0, G_OPTION_ARG_NONE, &params.links_only, "Write the messages and no states", NULL },
  { "variables", 0, 0, G_OPTION_ARG_NONE, &params.variables, "Add a variable to each rank", NULL },
  { "events", 0, 0, G_OPTION_ARG_NONE, &params.events, "Add an event at each iteration", NULL },
  G_OPTION_ENTRY_NULL,
};
/* clang-format on */

static void
print_truth (const MgGeneratorTruth *truth)
{
  g_printerr ("{\"ranks\": %u, \"states\": %" G_GUINT64_FORMAT ", \"links\": %" G_GUINT64_FORMAT
              ", \"end\": %.9f, \"fault_start\": %.9f, \"fault_end\": %.9f, \"fault_ranks\": [",
              truth->n_ranks, truth->n_states, truth->n_links, truth->end, truth->fault_start,
              truth->fault_end);
  for (guint i = 0; i < truth->fault_ranks->len; i++)
    g_printerr ("%s%u", i > 0 ? ", " : "", g_array_index (truth->fault_ranks, guint, i));
  g_printerr ("]}\n");
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (MgGeneratorTruth) truth = { 0 };
  g_autoptr (GError) error = NULL;

  params = mg_generator_params_default ();
  g_option_context_set_summary (context, "Writes the Paje trace of a bulk-synchronous run, and "
                                         "what is true of it as JSON on standard error.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error) || argc > 1)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Name the output with -o");
      return 2;
    }

  params.fan_outs = fan_outs;
  params.dialect = starpu ? MG_DIALECT_STARPU : MG_DIALECT_SIMGRID;
  if (output != NULL ? !mg_generator_write_path (&params, output, &truth, &error)
                     : !mg_generator_write (&params, stdout, &truth, &error))
    {
      g_printerr ("%s\n", error->message);
      return EXIT_FAILURE;
    }
  print_truth (&truth);
  return EXIT_SUCCESS;
}
