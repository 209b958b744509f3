/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/compare/mg-comparison-private.h"
#include "util/mg-error.h"

#include <glib/gi18n.h>
#include <math.h>

static void
comparing_clear (MgComparing *self)
{
  g_clear_pointer (&self->result, mg_comparison_unref);
  g_free (self->value_of[0]);
  g_free (self->value_of[1]);
  g_free (self->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgComparing, comparing_clear)

MgComparison *
mg_comparison_new (MgAnalysis *first, MgAnalysis *second, MgProgress *progress, GError **error)
{
  g_auto (MgComparing) self = { .models = { first->model, second->model },
                                .telling_value = MG_NONE };
  MgComparison *result;

  if (first->selection->op != second->selection->op)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                   _ ("The runs are measured with different operators, “%s” and “%s”; choose one "
                      "that serves both"),
                   first->selection->op->name, second->selection->op->name);
      return NULL;
    }

  result = self.result = g_atomic_rc_box_new0 (MgComparison);
  result->runs[0] = mg_analysis_ref (first);
  result->runs[1] = mg_analysis_ref (second);
  for (guint run = 0; run < 2; run++)
    result->durations[run] =
        mg_clock_get_duration (&result->runs[run]->trace->clock,
                               self.models[run]->slicing->end - self.models[run]->slicing->start);
  result->percent = 100 * (result->durations[1] - result->durations[0]) / result->durations[0];

  mg_progress_begin (progress, N_ ("Comparing the runs"), 0);
  mg_comparing_match_values (&self);
  mg_comparing_match_producers (&self);
  if (!mg_comparing_align_phases (&self, progress, error))
    return NULL;
  mg_comparing_summarize (&self);
  return g_steal_pointer (&self.result);
}

MgComparison *
mg_comparison_ref (MgComparison *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
comparison_clear (gpointer data)
{
  MgComparison *self = data;

  for (guint run = 0; run < 2; run++)
    {
      mg_analysis_unref (self->runs[run]);
      g_strfreev (self->unmatched_producers[run]);
      g_strfreev (self->unmatched_values[run]);
    }
  for (guint32 i = 0; i < self->n_producers; i++)
    g_free (self->producers[i].path);
  g_free (self->producers);
  g_free (self->values);
  g_free (self->phases);
  g_strfreev (self->summary);
}

void
mg_comparison_unref (MgComparison *self)
{
  g_atomic_rc_box_release_full (self, comparison_clear);
}

MgTime
mg_comparison_map_time (const MgComparison *self, guint from, MgTime time)
{
  const MgPhaseChange *phase = self->phases, *last = self->phases + self->n_phases - 1;
  guint to = 1 - from;

  if (time <= phase->start[from])
    return phase->start[to];
  if (time >= last->end[from])
    return last->end[to];

  while (time >= phase->end[from])
    phase++;
  return phase->start[to] +
         llround ((double) (time - phase->start[from]) / (phase->end[from] - phase->start[from]) *
                  (phase->end[to] - phase->start[to]));
}
