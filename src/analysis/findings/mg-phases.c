/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-phases.h"

#include "aggregate/mg-levels.h"

#include <math.h>

/* Slices beyond this many are pooled, since the cost grows with their square. */
#define MAX_STEPS 500

GArray *
mg_phases_find (const MgModel *model, MgProgress *progress, GError **error)
{
  guint pooled = (model->n_slices + MAX_STEPS - 1) / MAX_STEPS, n_steps = model->n_slices / pooled;
  g_autofree double *weights = mg_model_dup_axis_weights (model);
  g_autofree double *cells = g_new0 (double, (gsize) model->n_values *n_steps);
  MgMatrix matrix = { .n_slices = n_steps, .n_rows = model->n_values, .cells = cells };
  g_autoptr (MgProblem) problem = NULL;
  g_autoptr (MgLevels) levels = NULL;
  g_autoptr (MgPartition) partition = NULL;
  GArray *phases;

  for (gsize value = 0; value < model->n_values; value++)
    for (guint t = 0; t < n_steps * pooled; t++)
      cells[value * n_steps + t / pooled] +=
          weights[model->values[value].axis] * fabs (model->totals[value * model->n_slices + t]);

  problem = mg_problem_new (&matrix, NULL, NULL, NULL, progress, error);
  if (problem == NULL)
    return NULL;
  levels = mg_levels_new (problem, MG_GAIN_COUNT);
  partition = mg_levels_solve_default (levels, progress, error);
  if (partition == NULL)
    return NULL;

  phases = g_array_new (FALSE, FALSE, sizeof (MgWindow));
  for (const MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    {
      MgWindow phase = { part->first * pooled,
                         part->last + 1 < n_steps ? (part->last + 1) * pooled : model->n_slices };

      g_array_append_val (phases, phase);
    }
  return phases;
}
