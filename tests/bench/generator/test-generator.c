/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-import.h"
#include "mg-generator.h"
#include "support/mg-test.h"

static MgGeneratorParams
small_params (void)
{
  MgGeneratorParams params = mg_generator_params_default ();

  params.n_ranks = 12;
  params.n_states = 3000;
  return params;
}

static MgTrace *
generate (const MgGeneratorParams *params, MgGeneratorTruth *truth)
{
  g_autofree char *path = mg_test_dup_scratch_path ("generated.paje");
  const MgImportOptions options = { .strict = TRUE, .no_cache = TRUE };
  g_autoptr (GError) error = NULL;
  MgTrace *trace;

  mg_generator_write_path (params, path, truth, &error);
  g_assert_no_error (error);
  trace = mg_import_load ((const char *[]){ path, NULL }, &options, NULL, &error);
  g_assert_no_error (error);
  return trace;
}

static void
test_counts (void)
{
  for (guint shape = 0; shape < 32; shape++)
    {
      MgGeneratorParams params = small_params ();
      g_auto (MgGeneratorTruth) truth = { 0 };
      g_autoptr (MgTrace) trace = NULL;

      params.dialect = shape & 1 ? MG_DIALECT_STARPU : MG_DIALECT_SIMGRID;
      params.fan_outs = shape & 2 ? "2x3x2" : NULL;
      params.depth = shape & 4 ? 7 : 1;
      params.links = params.events = params.variables = (shape & 8) != 0;
      params.links_only = (shape & 16) != 0;
      trace = generate (&params, &truth);

      g_assert_cmpuint (trace->n_containers, ==, 1 + 12 + (shape & 2 ? 2 + 6 : 0));
      g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, truth.n_states);
      g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, truth.n_links);
      g_assert_cmpuint (trace->n_records[MG_KIND_EVENT], ==, params.events ? truth.n_links : 0);
      if (!params.links_only)
        g_assert_cmpfloat_with_epsilon (mg_clock_to_units (&trace->clock, trace->end), truth.end,
                                        1e-9);
    }
}

static void
test_fault (void)
{
  MgGeneratorParams params = small_params ();
  g_auto (MgGeneratorTruth) truth = { 0 };
  g_autoptr (MgTrace) trace = NULL;
  guint n_slow = 0;

  params.fault_n_ranks = 3;
  params.fault_scattered = TRUE;
  trace = generate (&params, &truth);
  g_assert_cmpuint (truth.fault_ranks->len, ==, 3);

  for (guint rank = 0; rank < trace->n_lanes; rank++)
    {
      const MgTrack *track = &trace->lanes[rank].tracks[0];
      gboolean slow = FALSE;

      /* Every third state is a computation. */
      for (gsize i = 0; i < track->n_states; i += 3)
        {
          double start = mg_clock_to_units (&trace->clock, mg_state_get_start (&track->states[i]));
          double end = mg_clock_to_units (&trace->clock, mg_state_get_end (&track->states[i]));

          if (end - start < 1.1 * params.iteration_s)
            continue;
          g_assert_cmpfloat (start, >, truth.fault_start - 1e-9);
          g_assert_cmpfloat (end, <, truth.fault_end);
          slow = TRUE;
        }
      if (slow)
        {
          g_assert_cmpuint (n_slow, <, 3);
          g_assert_cmpuint (g_array_index (truth.fault_ranks, guint, n_slow), ==, rank);
          n_slow++;
        }
    }
  g_assert_cmpuint (n_slow, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/generator/counts", test_counts);
  g_test_add_func ("/generator/fault", test_fault);
  return g_test_run ();
}
