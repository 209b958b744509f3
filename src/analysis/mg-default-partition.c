/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A few odd producers among hundreds hold too little of the loss to pay for their parts at the
 * solver's default price, and by loss alone they cannot be told from noise. The findings can tell,
 * so the price comes down only when they name someone. */

#include "analysis/mg-default-partition.h"

#include "analysis/findings/mg-findings.h"

/* The first price, as a share of the loss between producers, and how it falls with each step. */
#define FIRST_SHARE 0.002
#define STEP 3
#define MAX_STEPS 4
/* The share of the culprits' cells that has to lie in parts that are mostly theirs. */
#define SHOWN 0.6
/* Past these, the search would hold up the first picture, or the picture would be noise. */
#define MAX_CELLS 2000000
#define MAX_PARTS 20000

/* For each row and for the end, how many rows before it are culprits. */
static guint32 *
count_culprits (const MgAnalysis *self, const MgFinding *finding)
{
  g_autofree guint8 *is_named = g_new0 (guint8, self->trace->n_containers);
  guint32 *before = g_new0 (guint32, self->tree->n_rows + 1);

  for (guint32 i = 0; i < finding->n_containers; i++)
    is_named[finding->containers[i]] = TRUE;
  for (guint32 row = 0; row < self->tree->n_rows; row++)
    before[row + 1] = before[row] + is_named[mg_producer_tree_get_container (self->tree, row)];
  return before;
}

static gboolean
shows_culprits (const MgAnalysis *self, const MgPartition *partition, const MgFinding *finding,
                const guint32 *before)
{
  double n_shown = 0;

  for (const MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    {
      const MgProducerNode *node = &self->tree->nodes[part->node];
      guint32 n_culprits = before[node->first_row + node->n_rows] - before[node->first_row];
      double n_slices = 1.0 + MIN (part->last, finding->last) - MAX (part->first, finding->first);

      if (2 * n_culprits >= node->n_rows && n_slices > 0)
        n_shown += n_culprits * n_slices;
    }
  return n_shown >= SHOWN * finding->n_containers * (finding->last - finding->first + 1);
}

/* Gives @usual again when no level within reach shows the culprits. */
static MgPartition *
refine_for (const MgAnalysis *self, const MgFinding *finding, MgPartition *usual,
            MgProgress *progress, GError **error)
{
  g_autofree guint32 *before = count_culprits (self, finding);
  double price = 0;

  if (shows_culprits (self, usual, finding, before))
    return mg_partition_ref (usual);

  for (guint slice = 0; slice < self->model->slicing->n_slices; slice++)
    price +=
        FIRST_SHARE * mg_problem_measure_part (self->problem, MG_GAIN_COUNT, 0, slice, slice).loss;

  for (guint step = 0; step < MAX_STEPS; step++, price /= STEP)
    {
      g_autoptr (MgPartition) finer = mg_levels_solve_price (self->solver, price, progress, error);

      if (finer == NULL)
        return NULL;
      if (finer->n_parts > MAX_PARTS)
        break;
      if (shows_culprits (self, finer, finding, before))
        return g_steal_pointer (&finer);
    }
  return mg_partition_ref (usual);
}

MgPartition *
mg_analysis_solve_default (MgAnalysis *self, MgProgress *progress, GError **error)
{
  g_autoptr (MgPartition) usual = mg_levels_solve_default (self->solver, progress, error);
  const MgFinding *first;

  if (usual == NULL || self->request->dimension != MG_DIMENSION_SPACE_TIME ||
      self->request->gain != MG_GAIN_COUNT ||
      (guint64) self->tree->n_rows * self->model->slicing->n_slices > MAX_CELLS)
    return g_steal_pointer (&usual);

  if (self->findings == NULL &&
      (self->findings = mg_analysis_dup_findings (self, progress, error)) == NULL)
    return NULL;
  first = self->findings->len > 0 ? g_ptr_array_index (self->findings, 0) : NULL;
  if (first == NULL || first->kind == MG_FINDING_PHASE)
    return g_steal_pointer (&usual);
  return refine_for (self, first, usual, progress, error);
}
