/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "model/mg-tree-draft.h"
#include "util/mg-memory.h"
#include "util/mg-parallel.h"

/* Divisive clustering: each group is split in two by Lloyd's 2-means, started from its two most
 * distant members, so that a few outliers part from the crowd near the root. */

#define N_FEATURES 256
#define MAX_TIME_BINS 32
#define MAX_ROUNDS 6
/* Every inner node makes solving dearer, so a group is left whole when it is smaller than this, or
 * than this fraction of all producers. */
#define MIN_SPLIT_SIZE 5
#define MIN_SPLIT_FRACTION 64
/* Peeling off one outlier after another would otherwise take quadratic time. */
#define MAX_DEPTH 16
/* Where only noise tells members apart, the farthest two are little farther than neighbours are.
 * Such a group keeps its order: this is the least ratio of squared distances that splits one. */
#define MIN_CONTRAST 9
#define N_PROBES 3

typedef struct
{
  float at[N_FEATURES];
} Point;

typedef struct
{
  MgTreeDraft *draft;
  const MgModel *model;
  MgProgress *progress;
  double *weights; /* for each axis, so that no unit outweighs another */
  Point *points;   /* for each producer */
  guint32 *spare;
  guint n_features; /* those after them are all zero */
  guint n_groups;
} Clustering;

/* Sums a producer's rows over coarse bins of time. When there are more (value, bin) pairs than
 * features, they are hashed with signs, which keeps distances on average. */
static void
place_producer (gsize producer, guint worker, gpointer data)
{
  const Clustering *self = data;
  const MgModel *model = self->model;
  guint n_bins = MIN (model->n_slices, MAX_TIME_BINS);
  gboolean fits = (gsize) model->n_values * n_bins <= N_FEATURES;

  for (gsize i = model->first_series[producer]; i < model->first_series[producer + 1]; i++)
    {
      const MgSeries *series = &model->series[i];
      const double *cells = mg_model_get_cells (model, i);
      double weight = self->weights[model->values[series->value].axis];

      for (guint bin = 0, s = 0; bin < n_bins; bin++)
        {
          guint32 pair = series->value * n_bins + bin;
          guint32 hash = fits ? pair : (pair * 2654435761U) >> 23;
          gboolean flips = (hash >= N_FEATURES) != series->negative;
          double sum = 0;

          for (; s < (gsize) (bin + 1) * model->n_slices / n_bins; s++)
            sum += cells[s];
          self->points[producer].at[hash % N_FEATURES] += (flips ? -sum : sum) * weight;
        }
    }
}

/* Squared. */
static float
measure_distance (const Clustering *self, const Point *a, const Point *b)
{
  float sum = 0;

#pragma omp simd reduction(+ : sum)
  for (guint f = 0; f < self->n_features; f++)
    sum += (a->at[f] - b->at[f]) * (a->at[f] - b->at[f]);
  return sum;
}

static const Point *
find_farthest (const Clustering *self, const guint32 *members, guint32 n_members, const Point *from)
{
  const Point *farthest = from;
  float most = 0;

  for (guint32 i = 0; i < n_members; i++)
    {
      float distance = measure_distance (self, &self->points[members[i]], from);

      if (distance > most)
        {
          most = distance;
          farthest = &self->points[members[i]];
        }
    }
  return farthest;
}

/* The distance from a member to its nearest neighbour. Of a few members it takes the least, since
 * one of them may be an outlier. */
static float
measure_noise (const Clustering *self, const guint32 *members, guint32 n_members)
{
  float least = G_MAXFLOAT;

  for (guint32 i = 0; i < n_members; i++)
    for (gsize probe = 0; probe < N_PROBES; probe++)
      if (probe * n_members / N_PROBES != i)
        {
          float distance = measure_distance (self, &self->points[members[i]],
                                             &self->points[members[probe * n_members / N_PROBES]]);

          least = MIN (least, distance);
        }
  return least;
}

/* Gives each member the side of the nearer centre, and moves the centres to their sides' means.
 * Returns whether another round is worth it. */
static gboolean
assign_sides (const Clustering *self, const guint32 *members, guint32 n_members, Point centres[2],
              guint8 *sides)
{
  Point sums[2] = { 0 };
  guint32 counts[2] = { 0 };
  gboolean changed = FALSE;

  for (guint32 i = 0; i < n_members; i++)
    {
      const Point *point = &self->points[members[i]];
      guint8 side =
          measure_distance (self, point, &centres[1]) < measure_distance (self, point, &centres[0]);
      float *sum = sums[side].at;

      changed |= sides[i] != side;
      sides[i] = side;
      counts[side]++;
#pragma omp simd
      for (guint f = 0; f < self->n_features; f++)
        sum[f] += point->at[f];
    }
  if (counts[0] == 0 || counts[1] == 0)
    return FALSE;

  for (guint side = 0; side < 2; side++)
    for (guint f = 0; f < N_FEATURES; f++)
      centres[side].at[f] = sums[side].at[f] / counts[side];
  return changed;
}

/* Moves the first member's side to the front, keeping the order within each, and gives its size. */
static guint32
split (Clustering *self, guint32 *members, guint32 n_members)
{
  g_autofree guint8 *sides = g_new0 (guint8, n_members);
  Point centres[2];
  guint32 n_front = 0;
  guint32 n_back = 0;

  centres[0] = *find_farthest (self, members, n_members, &self->points[members[0]]);
  centres[1] = *find_farthest (self, members, n_members, &centres[0]);
  if (measure_distance (self, &centres[0], &centres[1]) <=
      MIN_CONTRAST * measure_noise (self, members, n_members))
    return n_members;

  for (guint round = 0; round < MAX_ROUNDS; round++)
    if (!assign_sides (self, members, n_members, centres, sides))
      break;

  for (guint32 i = 0; i < n_members; i++)
    if (sides[i] == sides[0])
      members[n_front++] = members[i];
    else
      self->spare[n_back++] = members[i];
  memcpy (members + n_front, self->spare, n_back * sizeof *members);
  return n_front;
}

static void
add_cluster (Clustering *self, guint32 parent, guint32 *members, guint32 n_members, guint depth)
{
  guint32 least = MAX (MIN_SPLIT_SIZE, self->model->selection->n_producers / MIN_SPLIT_FRACTION);
  gboolean splits = n_members >= least || (depth == 0 && n_members > 2);
  guint32 n_front = n_members;

  if (depth > 0 && n_members > 1)
    {
      /* Translators: the name of a set of producers that behave alike. */
      g_autofree char *name = g_strdup_printf (_ ("group %u"), ++self->n_groups);

      parent = mg_tree_draft_add_group (self->draft, parent, name);
    }
  if (splits && depth < MAX_DEPTH && !mg_progress_is_cancelled (self->progress))
    n_front = split (self, members, n_members);

  if (n_front < n_members)
    {
      add_cluster (self, parent, members, n_front, depth + 1);
      add_cluster (self, parent, members + n_front, n_members - n_front, depth + 1);
      return;
    }
  for (guint32 i = 0; i < n_members; i++)
    mg_tree_draft_add_producer (self->draft, parent, members[i]);
  mg_progress_advance (self->progress, n_members);
}

gboolean
mg_tree_draft_cluster (MgTreeDraft *self, const MgModel *model, MgProgress *progress,
                       GError **error)
{
  guint32 n_producers = model->selection->n_producers;
  g_autofree double *weights = mg_model_dup_axis_weights (model);
  g_autofree Point *points = mg_memory_new_table (n_producers, sizeof (Point));
  g_autofree guint32 *members = g_new (guint32, n_producers);
  g_autofree guint32 *spare = g_new (guint32, n_producers);
  Clustering clustering = { self,
                            model,
                            progress,
                            weights,
                            points,
                            spare,
                            MIN ((gsize) model->n_values * MAX_TIME_BINS, N_FEATURES) };

  mg_progress_begin (progress, N_ ("Grouping producers"), n_producers);
  mg_parallel_for (n_producers, mg_parallel_get_n_threads (), place_producer, &clustering);
  for (guint32 p = 0; p < n_producers; p++)
    members[p] = p;
  add_cluster (&clustering, 0, members, n_producers, 0);
  return mg_progress_check (progress, error);
}
