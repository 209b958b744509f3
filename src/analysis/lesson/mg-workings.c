/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/lesson/mg-workings.h"

guint32
mg_analysis_find_block (const MgAnalysis *self, guint row, guint slice)
{
  for (gsize i = 0; i < self->n_blocks; i++)
    {
      const MgBlock *block = &self->blocks[i];

      if (row - block->first_row < block->n_rows && slice >= block->first && slice <= block->last)
        return i;
    }
  return MG_NONE;
}

const double *
mg_analysis_find_cells (const MgAnalysis *self, guint row, guint32 value, gboolean negative)
{
  const MgModel *model = self->model;
  guint32 producer = self->tree->rows[row];

  for (gsize i = model->first_series[producer]; i < model->first_series[producer + 1]; i++)
    if (model->series[i].value == value && model->series[i].negative == negative)
      return mg_model_get_cells (model, i);
  return NULL;
}

static gboolean
is_in_space (const MgAnalysis *analysis)
{
  return analysis->request->dimension == MG_DIMENSION_SPACE_TIME;
}

static guint
count_leaves (const MgProducerTree *tree, guint32 top)
{
  guint n_leaves = 0;

  for (guint32 node = top; node < tree->nodes[top].subtree_end; node++)
    n_leaves += tree->nodes[node].subtree_end == node + 1;
  return n_leaves;
}

static MgWorkedSeries
work_series (const MgWorkings *self, const MgTerm *term)
{
  const MgAnalysis *analysis = self->analysis;
  const MgModel *model = analysis->model;
  const MgBlock *block = self->block;
  guint width = block->last - block->first + 1;
  MgWorkedSeries worked = { *term, MG_NONE, term->series % model->n_values,
                            term->series >= model->n_values };

  if (!is_in_space (analysis))
    {
      const MgSeries *series = &model->series[term->series];

      worked.container = model->selection->producers[series->producer];
      worked.value = series->value;
      worked.negative = series->negative;
    }

  worked.n_cells = self->is_rescaled ? 0 : MIN (term->n_cells, MG_WORKINGS_MAX_CELLS);
  for (guint i = 0; i < worked.n_cells; i++)
    {
      const double *cells = is_in_space (analysis)
                                ? mg_analysis_find_cells (analysis, block->first_row + i / width,
                                                          worked.value, worked.negative)
                                : mg_model_get_cells (model, term->series);

      worked.cells[i] = cells != NULL ? cells[block->first + i % width] : 0;
    }
  return worked;
}

static int
compare_terms (gconstpointer a, gconstpointer b)
{
  const MgTerm *x = a, *y = b;

  if (x->loss != y->loss)
    return x->loss < y->loss ? 1 : -1;
  return (x->sum < y->sum) - (x->sum > y->sum);
}

/* Counts the blocks that @merger touches. Returns whether it had to grow to hold one of them. */
static gboolean
gather (const MgAnalysis *analysis, MgMerger *merger)
{
  MgPart *part = &merger->merged;
  gboolean has_grown = FALSE;

  merger->n_parts = 0;
  merger->gain = merger->loss = 0;
  for (const MgBlock *block = analysis->blocks; block < analysis->blocks + analysis->n_blocks;
       block++)
    {
      const MgProducerNode *node = &analysis->tree->nodes[part->node];

      if (block->last < part->first || block->first > part->last ||
          block->first_row >= node->first_row + node->n_rows ||
          block->first_row + block->n_rows <= node->first_row)
        continue;

      has_grown |=
          block->first < part->first || block->last > part->last || block->node < part->node;
      part->first = MIN (part->first, block->first);
      part->last = MAX (part->last, block->last);
      /* Nodes that share rows are on one path from the root, where the higher comes first. */
      part->node = MIN (part->node, block->node);
      merger->n_parts++;
      merger->gain -= block->gain;
      merger->loss -= block->loss;
    }
  return has_grown;
}

static void
add_merger (MgWorkings *self, MgMergerKind kind, guint32 node, guint first, guint last)
{
  MgProblem *problem = self->analysis->problem;
  const MgPartition *partition = self->analysis->partition;
  MgMerger merger = { kind, { node, first, last } };
  MgPart *part = &merger.merged;
  MgPart added;
  double worth, cost;

  while (gather (self->analysis, &merger))
    ;
  for (const MgMerger *other = self->mergers; other < self->mergers + self->n_mergers; other++)
    if (other->merged.node == part->node && other->merged.first == part->first &&
        other->merged.last == part->last)
      return;

  *part =
      mg_problem_measure_part (problem, partition->measure, part->node, part->first, part->last);
  merger.gain = MAX (merger.gain + part->gain, 0);
  merger.loss = MAX (merger.loss + part->loss, 0);

  /* A score is linear in gain, in loss and in p. */
  added = (MgPart){ .gain = merger.gain, .loss = merger.loss };
  merger.score = mg_problem_score_part (problem, partition->measure, partition->p, &added);
  worth = mg_problem_score_part (problem, partition->measure, 1, &added);
  cost = -mg_problem_score_part (problem, partition->measure, 0, &added);
  merger.break_even = cost > 0 ? cost / (cost + worth) : 0;
  self->mergers[self->n_mergers++] = merger;
}

static void
add_mergers (MgWorkings *self)
{
  const MgBlock *block = self->block;
  const MgProducerNode *nodes = self->analysis->tree->nodes;
  guint32 parent = block->node;

  if (block->first > 0)
    add_merger (self, MG_MERGER_EARLIER, block->node, block->first - 1, block->last);
  if (block->last + 1 < self->analysis->model->n_slices)
    add_merger (self, MG_MERGER_LATER, block->node, block->first, block->last + 1);

  while (parent != MG_NONE && nodes[parent].n_rows == block->n_rows)
    parent = nodes[parent].parent;
  if (parent != MG_NONE)
    add_merger (self, MG_MERGER_SIBLINGS, parent, block->first, block->last);
}

MgWorkings *
mg_workings_new (MgAnalysis *analysis, gsize block)
{
  MgWorkings *self = g_new0 (MgWorkings, 1);
  const MgPartition *partition = analysis->partition;
  const MgPart *part = &partition->parts[block];
  guint n_leaves = is_in_space (analysis) ? count_leaves (analysis->tree, part->node) : 1;
  g_autoptr (GArray) terms =
      mg_problem_dup_terms (analysis->problem, part->node, part->first, part->last);

  self->analysis = mg_analysis_ref (analysis);
  self->block = &analysis->blocks[block];
  self->n_cells = (double) n_leaves * (part->last - part->first + 1);
  self->score = mg_problem_score_part (analysis->problem, partition->measure, partition->p, part);
  self->is_rescaled =
      analysis->model->n_axes > 1 || (is_in_space (analysis) && n_leaves != self->block->n_rows);

  g_array_sort (terms, compare_terms);
  self->n_series = terms->len;
  self->n_shown = MIN (terms->len, MG_WORKINGS_MAX_SERIES);
  for (guint i = 0; i < self->n_shown; i++)
    self->series[i] = work_series (self, &g_array_index (terms, MgTerm, i));
  add_mergers (self);
  return self;
}

void
mg_workings_free (MgWorkings *self)
{
  mg_analysis_unref (self->analysis);
  g_free (self);
}
