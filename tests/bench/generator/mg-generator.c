/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "mg-generator.h"

#include "mg-paje-writer.h"
#include "util/mg-error.h"

#include <errno.h>
#include <math.h>

#define MAX_RANKS 10000000
#define RADIX_BITS 8

typedef struct
{
  MgGeneratorParams params;
  MgGeneratorTruth truth;
  GRand *rand;
  double *slowness; /* by rank */
  gboolean *faulty; /* by rank */
  guint64 *computed_ns;
  MgGeneratedRecord *records; /* of the present iteration */
  MgGeneratedRecord *spare;
  gsize n_records;
} Run;

static void
run_clear (Run *run)
{
  mg_generator_truth_clear (&run->truth);
  g_clear_pointer (&run->rand, g_rand_free);
  g_free (run->slowness);
  g_free (run->faulty);
  g_free (run->computed_ns);
  g_free (run->records);
  g_free (run->spare);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

MgGeneratorParams
mg_generator_params_default (void)
{
  return (MgGeneratorParams){
    .seed = 1,
    .n_ranks = 1024,
    .n_states = 5000000,
    .n_values = 8,
    .depth = 1,
    .n_phases = 3,
    .iteration_s = 0.01,
    .noise = 0.03,
    .fault_from = 0.4,
    .fault_to = 0.6,
    .fault_factor = 2,
  };
}

void
mg_generator_truth_clear (MgGeneratorTruth *truth)
{
  g_clear_pointer (&truth->fault_ranks, g_array_unref);
}

/* Sets the number of ranks to the product. */
static GArray *
parse_fan_outs (MgGeneratorParams *params, GError **error)
{
  g_autoptr (GArray) fan_outs = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *flat = g_strdup_printf ("%u", params->n_ranks);
  gboolean is_flat = params->fan_outs == NULL || *params->fan_outs == '\0';
  g_auto (GStrv) words = g_strsplit (is_flat ? flat : params->fan_outs, "x", -1);

  params->n_ranks = 1;
  for (char **word = words; *word != NULL; word++)
    {
      guint64 number;

      if (!g_ascii_string_to_unsigned (*word, 10, 1, MAX_RANKS / params->n_ranks, &number, error))
        return NULL;
      g_array_append_vals (fan_outs, &(guint){ number }, 1);
      params->n_ranks *= number;
    }
  return g_steal_pointer (&fan_outs);
}

static gboolean
check_params (const MgGeneratorParams *params, GError **error)
{
  const char *problem = NULL;

  if (params->n_values <= MG_GENERATED_FIRST_COMPUTE)
    problem = "There must be at least 3 values";
  else if (params->depth < 1 || params->n_phases < 1)
    problem = "The depth and the number of phases must be at least 1";
  else if (!(params->iteration_s > 0 && params->fault_factor > 0))
    problem = "The iteration's length and the fault's factor must be above 0";
  else if ((guint64) params->fault_first_rank + params->fault_n_ranks > params->n_ranks)
    problem = "The fault goes past the last rank";
  else if (!(0 <= params->fault_from && params->fault_from < params->fault_to &&
             params->fault_to <= 1))
    problem = "The fault must start before it ends, between 0 and 1";

  if (problem != NULL)
    g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, problem);
  return problem == NULL;
}

/* A factor about 1. The sum of four bytes is close enough to normal, and takes one draw. */
static double
draw_factor (Run *run, double deviation)
{
  guint32 bits = g_rand_int (run->rand);
  int sum = (bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24);
  double dither = (bits % 1021) / 1021.0 - 0.5;

  return MAX (0.05, 1 + deviation * (sum + dither - 510) / 147.8);
}

static void
run_prepare (Run *run)
{
  const MgGeneratorParams *params = &run->params;
  guint n_ranks = params->n_ranks, n_wanted = params->fault_n_ranks;
  guint64 states_an_iteration = (guint64) n_ranks * (params->depth + 2);
  gsize max_records = 2 * states_an_iteration + 4 * (gsize) n_ranks;

  run->rand = g_rand_new_with_seed (params->seed);
  run->slowness = g_new (double, n_ranks);
  run->faulty = g_new (gboolean, n_ranks);
  run->computed_ns = g_new (guint64, n_ranks);
  run->records = g_new (MgGeneratedRecord, max_records);
  run->spare = g_new (MgGeneratedRecord, max_records);

  run->truth.n_ranks = n_ranks;
  run->truth.n_iterations =
      MAX (1, (params->n_states + states_an_iteration / 2) / states_an_iteration);
  run->truth.n_states = params->links_only ? 0 : run->truth.n_iterations * states_an_iteration;
  run->truth.n_links = params->links ? run->truth.n_iterations * n_ranks : 0;
  run->truth.fault_ranks = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint rank = 0; rank < n_ranks; rank++)
    {
      /* Drawn in every case, so that a run with a fault has the noise of the run without. */
      guint draw = g_rand_double (run->rand) * (n_ranks - rank);

      run->slowness[rank] = draw_factor (run, params->skew);
      run->faulty[rank] = params->fault_scattered
                              ? draw < n_wanted
                              : rank >= params->fault_first_rank && n_wanted > 0;
      if (run->faulty[rank])
        {
          g_array_append_val (run->truth.fault_ranks, rank);
          n_wanted--;
        }
    }
}

static void
add (Run *run, MgGeneratedKind kind, guint rank, guint64 time_ns, guint64 number)
{
  run->records[run->n_records++] = (MgGeneratedRecord){ time_ns, number, rank, kind };
}

static void
add_state (Run *run, guint rank, guint64 start_ns, guint value)
{
  if (run->params.links_only)
    return;
  if (run->params.dialect == MG_DIALECT_STARPU)
    {
      add (run, MG_GENERATED_SET, rank, start_ns, value);
      return;
    }
  if (start_ns > 0)
    add (run, MG_GENERATED_POP, rank, start_ns, 0);
  add (run, MG_GENERATED_PUSH, rank, start_ns, value);
}

/* Phases share out the computations, and take theirs in turn. Ranks keep step unless there are too
 * few iterations to use every value. */
static guint
pick_computation (const Run *run, guint phase, guint64 iteration, guint rank, guint level)
{
  guint n_phases = run->params.n_phases;
  guint n_computations = run->params.n_values - MG_GENERATED_FIRST_COMPUTE;
  guint first = phase % n_computations;
  guint n_own = (n_computations - first + n_phases - 1) / n_phases;
  guint64 phase_length = run->truth.n_iterations / n_phases;
  guint64 turn = iteration + level + (n_own > phase_length ? rank * MAX (phase_length, 1) : 0);

  return MG_GENERATED_FIRST_COMPUTE + first + turn % n_own * n_phases;
}

static void
add_computation (Run *run, guint phase, guint64 iteration, guint rank, guint64 start_ns)
{
  guint depth = run->params.links_only ? 1 : run->params.depth;
  guint64 end_ns = run->computed_ns[rank];
  guint64 step_ns = (end_ns - start_ns) / (2 * depth - 1);

  add_state (run, rank, start_ns, pick_computation (run, phase, iteration, rank, 0));
  for (guint level = 1; level < depth; level++)
    add (run, MG_GENERATED_PUSH, rank, start_ns + level * step_ns,
         pick_computation (run, phase, iteration, rank, level));
  for (guint level = depth - 1; level > 0; level--)
    add (run, MG_GENERATED_POP, rank, end_ns - level * step_ns, 0);

  if (run->params.events)
    add (run, MG_GENERATED_EVENT, rank, start_ns, iteration * run->params.n_ranks + rank);
  if (run->params.variables)
    add (run, MG_GENERATED_VARIABLE, rank, start_ns, (end_ns - start_ns) / 1000);
}

/* Returns the time at which the iteration ends. */
static guint64
add_iteration (Run *run, guint64 iteration, guint64 start_ns, gboolean in_fault)
{
  static const double exchange_shares[] = { 0.1, 0.35, 0.2, 0.5, 0.05 };
  const MgGeneratorParams *params = &run->params;
  guint phase = iteration * params->n_phases / run->truth.n_iterations;
  double share = exchange_shares[phase % G_N_ELEMENTS (exchange_shares)];
  double length_ns = params->iteration_s * 1e9;
  guint64 last_ns = start_ns;

  for (guint rank = 0; rank < params->n_ranks; rank++)
    {
      double factor = run->slowness[rank] * draw_factor (run, params->noise) *
                      (in_fault && run->faulty[rank] ? params->fault_factor : 1);
      guint64 computed_ns = start_ns + 1 + (guint64) (length_ns * (1 - share) * factor);
      guint64 sent_ns =
          computed_ns + 1 + (guint64) (length_ns * share * draw_factor (run, params->noise));
      guint64 key = iteration * params->n_ranks + rank;

      run->computed_ns[rank] = computed_ns;
      add_computation (run, phase, iteration, rank, start_ns);
      add_state (run, rank, computed_ns, MG_GENERATED_EXCHANGE);
      add_state (run, rank, sent_ns, MG_GENERATED_WAIT);
      if (params->links)
        {
          add (run, MG_GENERATED_SEND, rank, computed_ns, key);
          add (run, MG_GENERATED_RECEIVE, (rank + 1) % params->n_ranks, sent_ns, key);
        }
      last_ns = MAX (last_ns, sent_ns);
    }
  return last_ns + 1 + (guint64) (length_ns / 50);
}

/* A radix sort: stable, which keeps each rank's records in order, and several times faster than
 * qsort. */
static void
sort_records (Run *run, guint64 start_ns, guint64 end_ns)
{
  const guint mask = (1 << RADIX_BITS) - 1;

  for (guint shift = 0; shift < g_bit_storage (end_ns - start_ns); shift += RADIX_BITS)
    {
      gsize places[(1 << RADIX_BITS) + 1] = { 0 };
      MgGeneratedRecord *from = run->records, *to = run->spare;

      for (gsize i = 0; i < run->n_records; i++)
        places[((from[i].time_ns - start_ns) >> shift & mask) + 1]++;
      for (guint digit = 0; digit < mask; digit++)
        places[digit + 1] += places[digit];
      for (gsize i = 0; i < run->n_records; i++)
        to[places[(from[i].time_ns - start_ns) >> shift & mask]++] = from[i];
      run->records = to;
      run->spare = from;
    }
}

static gboolean
run_write (Run *run, MgPajeWriter *writer)
{
  const MgGeneratorParams *params = &run->params;
  MgGeneratorTruth *truth = &run->truth;
  double ns_a_unit = params->dialect == MG_DIALECT_STARPU ? 1e6 : 1e9;
  guint64 fault_first = floor (params->fault_from * truth->n_iterations);
  guint64 fault_past = ceil (params->fault_to * truth->n_iterations);
  guint64 now_ns = 0;

  for (guint64 i = 0; i < truth->n_iterations; i++)
    {
      gboolean in_fault = params->fault_n_ranks > 0 && fault_first <= i && i < fault_past;
      guint64 end_ns = add_iteration (run, i, now_ns, in_fault);

      sort_records (run, now_ns, end_ns);
      if (!mg_paje_writer_add (writer, run->records, run->n_records))
        return FALSE;
      if (in_fault && i == fault_first)
        truth->fault_start = now_ns / ns_a_unit;
      if (in_fault)
        truth->fault_end = end_ns / ns_a_unit;
      run->n_records = 0;
      now_ns = end_ns;
    }

  if (params->dialect == MG_DIALECT_SIMGRID && !params->links_only)
    for (guint rank = 0; rank < params->n_ranks; rank++)
      add (run, MG_GENERATED_POP, rank, now_ns, 0);
  truth->end = now_ns / ns_a_unit;
  return mg_paje_writer_add (writer, run->records, run->n_records) &&
         mg_paje_writer_finish (writer, now_ns);
}

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), "Cannot write the trace: %s",
               g_strerror (code));
  return FALSE;
}

gboolean
mg_generator_write (const MgGeneratorParams *params, FILE *file, MgGeneratorTruth *truth,
                    GError **error)
{
  g_auto (Run) run = { .params = *params };
  g_autoptr (GArray) fan_outs = parse_fan_outs (&run.params, error);
  g_autoptr (MgPajeWriter) writer = NULL;

  if (fan_outs == NULL || !check_params (&run.params, error))
    return FALSE;

  run.params.links |= params->links_only;
  run_prepare (&run);
  writer = mg_paje_writer_new (&run.params, fan_outs, file);
  if (!run_write (&run, writer))
    return fail_with_errno (error);

  if (truth != NULL)
    {
      *truth = run.truth;
      run.truth.fault_ranks = NULL;
    }
  return TRUE;
}

gboolean
mg_generator_write_path (const MgGeneratorParams *params, const char *path, MgGeneratorTruth *truth,
                         GError **error)
{
  FILE *file = fopen (path, "we");
  gboolean written;

  if (file == NULL)
    return fail_with_errno (error);
  written = mg_generator_write (params, file, truth, error);
  if (fclose (file) != 0 && written)
    return fail_with_errno (error);
  return written;
}
