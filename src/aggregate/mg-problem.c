/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-problem-private.h"

#include "aggregate/mg-solver.h"
#include "aggregate/mg-triangle.h"
#include "util/mg-error.h"

#include <glib/gi18n.h>
#include <math.h>

/* The most that one solve in space-time may take, in cuts tried: some ten seconds on two cores. */
#define MAX_STEPS 5e11
#define STEPS_A_LOGARITHM 10.0

guint64
mg_problem_estimate_memory (const MgMatrix *matrix, const MgHierarchy *hierarchy)
{
  g_autoptr (MgNodes) nodes = mg_nodes_new (matrix, hierarchy);
  double table_bytes = (double) mg_triangle_get_length (matrix->n_slices) * sizeof (double);
  double bytes = table_bytes * mg_losses_count_tables (matrix->n_slices, matrix->n_rows);

  if (nodes->n_nodes > 1)
    {
      double rows_per_leaf = (double) matrix->n_rows / nodes->nodes->n_leaves, n_rows = 0;

      for (const MgNode *node = nodes->nodes; node < nodes->nodes + nodes->n_nodes; node++)
        if (node->n_children > 0)
          n_rows += 2 + MIN (matrix->n_values, rows_per_leaf * node->n_leaves);

      /* The finest level can have a part for each cell, twice over while they are collected. */
      bytes = table_bytes * mg_solve_count_tables (nodes) +
              matrix->n_slices *
                  (n_rows * sizeof (double) + 2.0 * nodes->nodes->n_leaves * sizeof (MgPart));
    }
  return MIN (bytes, 0x1p63);
}

static double
x_log2_x (double x)
{
  return x > 0 ? x * log2 (x) : 0;
}

static double
sum_row (const MgNode *node, guint n_slices, gsize row, guint first, guint last)
{
  const double *cells = mg_node_get_row (node, n_slices, row);
  double sum = 0;

  for (guint t = first; t <= last; t++)
    sum += cells[t];
  return sum;
}

/* One interval's loss, where there is no table to look it up in. */
static double
compute_loss (const MgNode *node, const MgProfile *profile, guint first, guint last)
{
  double n_cells = (double) node->n_leaves * (last - first + 1);
  double loss = profile->bits[last + 1] - profile->bits[first];

  if (first >= profile->flat_from[last])
    return 0;
  for (gsize row = 0; row < node->n_rows; row++)
    loss -= n_cells * x_log2_x (sum_row (node, profile->n_slices, row, first, last) / n_cells);
  return MAX (loss, profile->least_loss);
}

static MgTotals
total_part (MgProblem *self, const MgNode *node, guint first, guint last)
{
  guint n_slices = self->nodes->n_slices;
  MgTotals totals = { .n_cells = (double) node->n_leaves * (last - first + 1) };
  g_auto (MgProfile) own = { 0 };
  const MgProfile *profile = &own;

  if (self->losses != NULL)
    {
      profile = &self->losses->profile;
      totals.loss = self->losses->table[mg_triangle_index (n_slices, first, last)];
    }
  else
    {
      mg_profile_init (&own, n_slices);
      mg_profile_fill (&own, node);
      totals.loss = compute_loss (node, profile, first, last);
    }
  totals.sum = profile->sums[last + 1] - profile->sums[first];
  totals.rounding = mg_profile_get_rounding (profile);
  return totals;
}

static double
count_steps (double n_nodes, double n_rows, double n_slices)
{
  return n_nodes * pow (n_slices, 3) / 6 + STEPS_A_LOGARITHM * n_rows * pow (n_slices, 2) / 2;
}

static gboolean
check_steps (const MgProblem *self, GError **error)
{
  guint most = self->nodes->n_slices;
  double n_rows = 0;

  for (guint i = 0; i < self->nodes->n_nodes; i++)
    n_rows += self->nodes->nodes[i].n_rows;
  if (self->nodes->n_nodes == 1 || count_steps (self->nodes->n_nodes, n_rows, most) <= MAX_STEPS)
    return TRUE;

  /* Down to a round number that fits. */
  while (most > 1 && count_steps (self->nodes->n_nodes, n_rows, most) > MAX_STEPS)
    most = most > 100 ? (most - 1) / 100 * 100 : most / 2;
  g_set_error (error, MG_ERROR, MG_ERROR_LIMIT,
               _ ("Aggregating this many producers and slices in space-time would take minutes; "
                  "lower the slices to %u, or choose fewer producers"),
               most);
  return FALSE;
}

MgProblem *
mg_problem_new (const MgMatrix *matrix, const MgHierarchy *hierarchy, gpointer owner,
                GDestroyNotify release, MgProgress *progress, GError **error)
{
  g_autoptr (MgProblem) self = NULL;

  g_return_val_if_fail (matrix->n_slices > 0, NULL);

  self = g_atomic_rc_box_new0 (MgProblem);
  self->owner = owner;
  self->release = release;
  self->nodes = mg_nodes_new (matrix, hierarchy);
  if (!mg_nodes_fill (self->nodes, matrix, hierarchy != NULL, progress, error))
    return NULL;

  if (self->nodes->n_nodes == 1)
    {
      self->losses = mg_losses_new (matrix->n_slices);
      mg_losses_fill_parallel (self->losses, self->nodes->nodes, progress);
      if (!mg_progress_check (progress, error))
        return NULL;
    }

  if (!check_steps (self, error))
    return NULL;
  self->totals = total_part (self, self->nodes->nodes, 0, matrix->n_slices - 1);
  return g_steal_pointer (&self);
}

MgProblem *
mg_problem_ref (MgProblem *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
problem_clear (gpointer data)
{
  MgProblem *self = data;

  g_clear_pointer (&self->losses, mg_losses_free);
  g_clear_pointer (&self->nodes, mg_nodes_free);
  if (self->release != NULL)
    self->release (self->owner);
}

void
mg_problem_unref (MgProblem *self)
{
  g_atomic_rc_box_release_full (self, problem_clear);
}

static const MgNode *
get_node (MgProblem *self, guint id)
{
  return &self->nodes->nodes[self->nodes->node_of_id[id]];
}

static GArray *
find_parts (MgProblem *self, MgGain measure, double p, double *n_steps, MgProgress *progress,
            GError **error)
{
  MgScoring scoring = mg_gain_get_scoring (measure, &self->totals, p);
  g_auto (MgPlay) play = { 0 };

  if (!mg_progress_check (progress, error))
    return NULL;

  if (p >= 1 || self->totals.loss == 0)
    {
      MgPart whole = { 0, 0, self->nodes->n_slices - 1, self->totals.sum, self->totals.loss };

      return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof whole), &whole, 1);
    }
  if (self->losses != NULL)
    return mg_solve_time (self->losses, &scoring);

  mg_play_init (&play, self->nodes, &scoring);
  *n_steps = count_steps (play.n_nodes, play.n_rows, self->nodes->n_slices);
  mg_progress_begin (progress, N_ ("Aggregating"), play.n_rows);
  return mg_solve_space_time (self->nodes, &play, &scoring, progress, error);
}

MgPartition *
mg_problem_solve (MgProblem *self, MgGain measure, double p, MgProgress *progress, GError **error)
{
  const MgTotals *totals = &self->totals;
  MgPartition *partition;
  double n_steps = 0;
  GArray *parts;

  g_return_val_if_fail (p >= 0 && p <= 1, NULL);

  parts = find_parts (self, measure, p, &n_steps, progress, error);
  if (parts == NULL)
    return NULL;

  partition = mg_partition_new ();
  partition->measure = measure;
  partition->p = p;
  partition->n_steps = n_steps;
  partition->total_gain = mg_gain_compute (measure, totals->n_cells, totals->sum, totals->loss);
  partition->total_loss = totals->loss;
  partition->n_parts = parts->len;
  partition->parts = (MgPart *) (gpointer) g_array_free (parts, FALSE);

  for (MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    {
      double n_cells =
          (double) get_node (self, part->node)->n_leaves * (part->last - part->first + 1);

      part->gain = mg_gain_compute (measure, n_cells, part->gain, part->loss);
      partition->gain += part->gain;
      partition->loss += part->loss;
    }
  return partition;
}

MgPart
mg_problem_measure_part (MgProblem *self, MgGain measure, guint node, guint first, guint last)
{
  MgTotals totals = total_part (self, get_node (self, node), first, last);

  return (MgPart){ node, first, last,
                   mg_gain_compute (measure, totals.n_cells, totals.sum, totals.loss),
                   totals.loss };
}

double
mg_problem_score_part (MgProblem *self, MgGain measure, double p, const MgPart *part)
{
  return mg_gain_score (measure, &self->totals, p, part->gain, part->loss);
}

static void
add_leaf_terms (const MgNode *leaf, guint n_slices, guint first, guint last, GArray *terms)
{
  for (gsize row = 0; row < leaf->n_rows; row++)
    {
      const double *cells = mg_node_get_row (leaf, n_slices, row);
      gsize series = leaf->values != NULL ? leaf->values[row] : row;
      MgTerm *term;

      if (series >= terms->len)
        g_array_set_size (terms, series + 1);
      term = &g_array_index (terms, MgTerm, series);
      term->series = series;
      term->sum += sum_row (leaf, n_slices, row, first, last);
      for (guint t = first; t <= last; t++)
        term->cell_bits += x_log2_x (cells[t]);
    }
}

GArray *
mg_problem_dup_terms (MgProblem *self, guint node, guint first, guint last)
{
  const MgNode *top = get_node (self, node);
  GArray *terms = g_array_new (FALSE, TRUE, sizeof (MgTerm));
  guint n_terms = 0;

  for (guint id = top->id, n_leaves = 0; n_leaves < top->n_leaves; id++)
    if (get_node (self, id)->id == id && get_node (self, id)->n_children == 0)
      {
        add_leaf_terms (get_node (self, id), self->nodes->n_slices, first, last, terms);
        n_leaves++;
      }

  for (guint i = 0; i < terms->len; i++)
    {
      MgTerm term = g_array_index (terms, MgTerm, i);

      if (term.sum == 0)
        continue;
      term.n_cells = (double) top->n_leaves * (last - first + 1);
      term.entropy = x_log2_x (term.sum) - term.cell_bits;
      term.loss = MAX (term.sum * log2 (term.n_cells) - term.entropy, 0);
      g_array_index (terms, MgTerm, n_terms++) = term;
    }
  return g_array_set_size (terms, n_terms);
}
