/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-analysis.h"
#include "support/mg-test.h"

/* The default level of real runs, whose iterations beat against the slices. */

static MgAnalysis *
analyse (const char *name, guint n_slices, MgGain gain, MgDimension dimension)
{
  g_autofree char *path = mg_test_dup_corpus_path (name);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgSource) source = NULL;

  if (path == NULL)
    return NULL;
  source = mg_source_load ((const char *[]){ path, NULL }, &(MgImportOptions){ .no_cache = TRUE },
                           NULL, NULL);
  request->n_slices = n_slices;
  request->gain = gain;
  request->dimension = dimension;
  return mg_analysis_new (source, request, NULL, NULL, NULL);
}

static gboolean
cuts_near (const MgAnalysis *analysis, double time)
{
  for (gsize i = 1; i < analysis->n_blocks; i++)
    if (ABS (mg_clock_to_units (&analysis->trace->clock, analysis->blocks[i].start) - time) <=
        2 * MAX (mg_model_get_slice_duration (analysis->model), 0.05))
      return TRUE;
  return FALSE;
}

static void
test_time (void)
{
  static const guint slicings[] = { 100, 100, 37, 64, 250 };

  for (guint i = 0; i < G_N_ELEMENTS (slicings); i++)
    {
      MgGain gain = i == 0 ? MG_GAIN_ENTROPY : MG_GAIN_COUNT;
      g_autoptr (MgAnalysis) slowed =
          analyse ("traces/simgrid/allreduce64-slowed.trace", slicings[i], gain, MG_DIMENSION_TIME);
      g_autoptr (MgAnalysis) control = analyse ("traces/simgrid/allreduce64-control.trace",
                                                slicings[i], gain, MG_DIMENSION_TIME);
      g_autoptr (MgAnalysis) stencil =
          analyse ("traces/simgrid/stencil64-grouped.trace", slicings[i], gain, MG_DIMENSION_TIME);

      if (slowed == NULL)
        return;
      g_assert_cmpuint (slowed->n_blocks, <=, 8);
      g_assert_true (cuts_near (slowed, 1) && cuts_near (slowed, 4) && cuts_near (slowed, 6));
      g_assert_true (cuts_near (control, 1) && !cuts_near (control, 4) && !cuts_near (control, 6));
      g_assert_cmpuint (stencil->n_blocks, <=, 4);
      g_assert_true (cuts_near (stencil, 0.5));
    }
}

static void
test_space_time (void)
{
  g_autoptr (MgAnalysis) slowed = analyse ("traces/simgrid/allreduce64-slowed.trace", 100,
                                           MG_GAIN_COUNT, MG_DIMENSION_SPACE_TIME);
  guint n_cells = 0;

  if (slowed == NULL)
    return;

  /* Ranks 36 to 43 are apart from the rest whenever the rest wait, which is half of 18 slices. */
  for (const MgBlock *block = slowed->blocks; block < slowed->blocks + slowed->n_blocks; block++)
    if (block->first_row >= 36 && block->first_row + block->n_rows <= 44 && block->first > 30)
      n_cells += block->n_rows * (block->last - block->first + 1);
  g_assert_cmpuint (n_cells, >=, 8 * 8);
  g_assert_cmpuint (slowed->n_blocks, <, 150);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/default-level/time", test_time);
  g_test_add_func ("/default-level/space-time", test_space_time);
  return g_test_run ();
}
