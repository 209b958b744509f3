/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-phases.h"

#include "aggregate/mg-levels.h"

#include <math.h>

/* Slices beyond this many are pooled, since the cost grows with their square. */
#define MAX_STEPS 500

static double
measure_merging (MgProblem *problem, const MgPart *left, const MgPart *right)
{
  return mg_problem_measure_part (problem, MG_GAIN_COUNT, 0, left->first, right->last).loss -
         left->loss - right->loss;
}

/* A slice that holds the end of one phase and the start of the next is no phase of its own. It is
 * told from a brief event by being nearer to each neighbour than they are to each other. */
static gboolean
is_transition (const MgMatrix *matrix, const MgPart *part)
{
  double to_left = 0, to_right = 0, across = 0;

  for (gsize row = 0; row < matrix->n_rows && part->first == part->last; row++)
    {
      const double *cell = mg_matrix_get_row (matrix, row) + part->first;

      to_left += fabs (cell[0] - cell[-1]);
      to_right += fabs (cell[0] - cell[1]);
      across += fabs (cell[1] - cell[-1]);
    }
  return fmax (to_left, to_right) < across;
}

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
  MgWindow phase = { 0 };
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
  for (gsize i = 0; i < partition->n_parts; i++)
    {
      const MgPart *part = &partition->parts[i];
      gboolean is_last = i + 1 == partition->n_parts;

      phase.end = is_last ? model->n_slices : (part->last + 1) * pooled;
      if (i == 0 || is_last || !is_transition (&matrix, part))
        g_array_append_val (phases, phase);
      else if (measure_merging (problem, part - 1, part) <
               measure_merging (problem, part, part + 1))
        g_array_index (phases, MgWindow, phases->len - 1).end = phase.end;
      else
        continue;
      phase.first = phase.end;
    }
  return phases;
}
