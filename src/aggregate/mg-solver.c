/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-solver.h"

#include "aggregate/mg-triangle.h"
#include "util/mg-parallel.h"

#include <math.h>

/* The children of one depth are shared out in at least this many tasks, whatever the number of
 * threads, so that their scores are always added in the same order. */
#define N_TASKS 16
/* A smaller problem is solved before other threads would have woken. */
#define MIN_SHARED_INTERVALS 30000

typedef struct
{
  guint32 first;
  guint32 last;
} Interval;

typedef struct
{
  double *children; /* for each interval, the sum of the children's best scores */
  GArray *handed;   /* the intervals that go to the children */
  GArray *parts;
} NodeState;

/* A run of the nodes in play. */
typedef struct
{
  guint first;
  guint end;
  double *sums;
} Siblings;

typedef struct
{
  MgLosses *losses;
  double *strip;
} Worker;

typedef struct
{
  const MgNodes *nodes;
  const MgScoring *scoring;
  MgProgress *progress;
  const MgPlay *play;
  NodeState *states;
  guint n_workers;
  Worker *workers;
  Siblings *tasks;
  guint first_node;
} Solver;

/* Where the last step of the best cuts of first..last starts, and whether it is a single part. */
static guint
find_last_step (const MgChoices *choices, const double *best, guint first, guint last,
                gboolean *is_part)
{
  double top = -INFINITY;
  guint found = last;

  *is_part = TRUE;
  for (guint start = last + 1; start-- > first && top < best[last + 1];)
    {
      gsize index = mg_triangle_index (choices->profile->n_slices, start, last);
      double part = mg_choices_score_part (choices, index, start, last);
      double step = choices->children != NULL ? MAX (choices->children[index], part) : part;

      if (best[start] + step > top)
        {
          top = best[start] + step;
          found = start;
          *is_part = step == part;
        }
    }
  return found;
}

/* Appends the steps from the last to the first. @best is scratch space. */
static void
cut_interval (const MgChoices *choices, guint id, Interval whole, double *best, NodeState *state)
{
  const MgProfile *profile = choices->profile;

  mg_kernels_get ()->find_best_cuts (choices, whole.first, whole.last, best);
  for (guint end = whole.last + 1; end > whole.first;)
    {
      gboolean is_part;
      Interval step = { find_last_step (choices, best, whole.first, end - 1, &is_part), end - 1 };
      MgPart part = {
        id, step.first, step.last, profile->sums[end] - profile->sums[step.first],
        choices->losses[mg_triangle_index (profile->n_slices, step.first, step.last)]
      };

      if (is_part)
        g_array_append_val (state->parts, part);
      else
        g_array_append_val (state->handed, step);
      end = step.first;
    }
}

static void
append_reversed (GArray *parts, const GArray *reversed)
{
  guint start = parts->len;

  g_array_set_size (parts, start + reversed->len);
  for (guint i = 0; i < reversed->len; i++)
    g_array_index (parts, MgPart, start + i) =
        g_array_index (reversed, MgPart, reversed->len - 1 - i);
}

GArray *
mg_solve_time (const MgLosses *losses, const MgScoring *scoring)
{
  guint n_slices = losses->profile.n_slices;
  MgChoices choices = { &losses->profile, losses->table, NULL, *scoring };
  g_autoptr (MgVectors) best = mg_vectors_new (mg_triangle_pad (n_slices));
  g_autoptr (GArray) reversed = g_array_new (FALSE, FALSE, sizeof (MgPart));
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (MgPart));

  cut_interval (&choices, 0, (Interval){ 0, n_slices - 1 }, best,
                &(NodeState){ .parts = reversed });
  append_reversed (parts, reversed);
  return parts;
}

static MgChoices
load_node (Solver *self, Worker *worker, guint index)
{
  if (worker->losses == NULL)
    {
      worker->losses = mg_losses_new (self->nodes->n_slices);
      worker->strip = mg_vectors_new (mg_triangle_pad (self->nodes->n_slices) * MG_LANES);
    }
  mg_losses_fill (worker->losses, &self->nodes->nodes[index], self->progress);
  return (MgChoices){ &worker->losses->profile, worker->losses->table, self->states[index].children,
                      *self->scoring };
}

static const MgNode *
get_in_play (const Solver *self, guint i)
{
  return &self->nodes->nodes[self->play->nodes[i]];
}

/* Cuts in time remove none of the loss between leaves. */
static gboolean
may_cut (const MgChoices *choices, const MgNode *node)
{
  guint n_slices = choices->profile->n_slices;
  double loss = choices->losses[mg_triangle_index (n_slices, 0, n_slices - 1)];

  return choices->children != NULL ||
         mg_scoring_may_pay (&choices->scoring, loss - node->spread, 1);
}

static void
score_siblings (gsize index, guint worker_index, gpointer data)
{
  const MgKernels *kernels = mg_kernels_get ();
  Solver *self = data;
  Siblings *task = &self->tasks[index];
  Worker *worker = &self->workers[worker_index];
  guint n_slices = self->nodes->n_slices;

  if (mg_progress_is_cancelled (self->progress))
    return;

  task->sums = mg_vectors_new (mg_triangle_get_length (n_slices));
  for (guint i = task->first; i < task->end; i++)
    {
      MgChoices choices = load_node (self, worker, self->play->nodes[i]);
      gboolean cuts = may_cut (&choices, get_in_play (self, i));

      kernels->choose (&choices, worker->losses->table);
      if (!cuts)
        mg_triangle_add (task->sums, worker->losses->table, n_slices);
      for (guint base = 0; cuts && base < n_slices && !mg_progress_is_cancelled (self->progress);
           base += MG_LANES)
        kernels->add_best_cuts (worker->losses->table, n_slices, base, worker->strip, task->sums);
      if (mg_progress_is_cancelled (self->progress))
        return;
    }
}

static void
hand_to_parent (Solver *self, const Siblings *task)
{
  NodeState *parent = &self->states[get_in_play (self, task->first)->parent];
  g_autoptr (MgVectors) sums = task->sums;

  if (parent->children == NULL)
    parent->children = g_steal_pointer (&sums);
  else if (sums != NULL)
    mg_triangle_add (parent->children, sums, self->nodes->n_slices);
}

/* Gives the parents of the nodes at @depth their children's best score for every interval. */
static void
score_depth (Solver *self, guint depth)
{
  guint first = self->play->depth_starts[depth], end = self->play->depth_starts[depth + 1];
  guint most = (end - first + N_TASKS - 1) / N_TASKS, n_tasks = 0;
  g_autofree Siblings *tasks = g_new (Siblings, end - first);

  for (; first < end; first = tasks[n_tasks++].end)
    {
      const MgNode *parent = &self->nodes->nodes[get_in_play (self, first)->parent];
      guint n_left = parent->first_child + parent->n_children - self->play->nodes[first];

      tasks[n_tasks] = (Siblings){ first, first + MIN (most, n_left) };
    }

  self->tasks = tasks;
  mg_parallel_for (n_tasks, self->n_workers, score_siblings, self);
  self->tasks = NULL;
  for (guint i = 0; i < n_tasks; i++)
    hand_to_parent (self, &tasks[i]);
}

/* The scores tell how good the best partition is; this finds it, from the root down. */
static void
cut_node (gsize offset, guint worker_index, gpointer data)
{
  Solver *self = data;
  guint index = self->play->nodes[self->first_node + offset];
  const MgNode *node = &self->nodes->nodes[index];
  const GArray *handed = self->states[node->parent].handed;
  const Interval everything = { 0, self->nodes->n_slices - 1 };
  guint n_intervals = index == 0 ? 1 : handed != NULL ? handed->len : 0;
  NodeState *state = &self->states[index];
  Worker *worker = &self->workers[worker_index];

  if (n_intervals > 0 && !mg_progress_is_cancelled (self->progress))
    {
      MgChoices choices = load_node (self, worker, index);

      state->parts = g_array_new (FALSE, FALSE, sizeof (MgPart));
      state->handed = g_array_new (FALSE, FALSE, sizeof (Interval));
      for (guint i = 0; i < n_intervals; i++)
        cut_interval (&choices, node->id,
                      index == 0 ? everything : g_array_index (handed, Interval, i), worker->strip,
                      state);
    }
  g_clear_pointer (&state->children, g_aligned_free);
}

static GArray *
collect_parts (Solver *self)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (MgPart));

  for (guint id = 0; id < self->nodes->n_ids; id++)
    {
      NodeState *state = &self->states[self->nodes->node_of_id[id]];

      if (state->parts != NULL)
        append_reversed (parts, state->parts);
      g_clear_pointer (&state->parts, g_array_unref);
      g_clear_pointer (&state->handed, g_array_unref);
    }
  return parts;
}

GArray *
mg_solve_space_time (const MgNodes *nodes, const MgPlay *play, const MgScoring *scoring,
                     MgProgress *progress, GError **error)
{
  double n_intervals = (double) play->n_nodes * mg_triangle_get_length (nodes->n_slices);
  guint n_workers = n_intervals < MIN_SHARED_INTERVALS ? 1 : mg_parallel_get_n_threads ();
  g_autofree NodeState *states = g_new0 (NodeState, nodes->n_nodes);
  g_autofree Worker *workers = g_new0 (Worker, n_workers);
  Solver self = { nodes, scoring, progress, play, states, n_workers, workers };
  g_autoptr (GArray) parts = NULL;

  for (guint depth = play->n_depths - 1; depth > 0; depth--)
    score_depth (&self, depth);

  for (guint depth = 0; depth < play->n_depths; depth++)
    {
      self.first_node = play->depth_starts[depth];
      mg_parallel_for (play->depth_starts[depth + 1] - self.first_node, n_workers, cut_node, &self);
    }

  for (guint i = 0; i < n_workers; i++)
    {
      g_clear_pointer (&workers[i].losses, mg_losses_free);
      g_aligned_free (workers[i].strip);
    }
  parts = collect_parts (&self);
  return mg_progress_check (progress, error) ? g_steal_pointer (&parts) : NULL;
}

guint64
mg_solve_count_tables (const MgNodes *nodes)
{
  guint n_parents = 0;

  for (guint i = 0; i < nodes->n_nodes; i++)
    n_parents += nodes->nodes[i].n_children > 0;
  return (guint64) n_parents + MIN (nodes->n_nodes, N_TASKS) +
         MIN (nodes->n_nodes, mg_parallel_get_n_threads ());
}
