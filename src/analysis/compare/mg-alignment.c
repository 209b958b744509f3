/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pairs the phases of two runs by what they consist of. Where one phase answers to several, it is
 * cut where the same share of its records has begun: a slow stretch holds few for its length. */

#include "analysis/compare/mg-comparison-private.h"
#include "analysis/findings/mg-phases.h"

#include <math.h>

/* Progress is read from at most about this many producers. */
#define MAX_PACERS 512

/* The phases of one run. */
typedef struct
{
  guint n;
  MgTime *edges;
  double *done;  /* at each edge, the share of the records that are past */
  double *mixes; /* [phase * n_values + value], adding up to 1 in each phase */
} Phases;

typedef struct
{
  double cost;
  gboolean starts[2]; /* whether each run's phase is new at this step */
} Step;

/* An index into each run's edges. */
typedef struct
{
  guint at[2];
} Anchor;

static void
phases_clear (Phases *self)
{
  g_free (self->edges);
  g_free (self->done);
  g_free (self->mixes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Phases, phases_clear)

/* Adds @factor times each value's amount between two times, taking slices in part. */
static void
add_amounts (const MgComparing *self, guint run, MgTime start, MgTime end, double factor,
             double *amounts)
{
  const MgModel *model = self->models[run];
  double slices_a_tick = model->n_slices / (double) (model->slicing->end - model->slicing->start);
  double from = (start - model->slicing->start) * slices_a_tick;
  double to = fmin ((end - model->slicing->start) * slices_a_tick, model->n_slices);

  for (gsize value = 0; value < model->n_values && from < to; value++)
    {
      double sum = 0;

      for (guint t = from; t < to; t++)
        sum += model->totals[value * model->n_slices + t] * (fmin (t + 1, to) - fmax (t, from));
      amounts[self->value_of[run][value]] +=
          sum * factor * mg_comparing_get_amount_factor (model, to - from);
    }
}

/* How many states are over by @time, and events past, in a sample of the producers. */
static double
count_records (const MgAnalysis *analysis, MgTime time)
{
  const MgSelection *selection = analysis->selection;
  guint step = (selection->n_producers / MAX_PACERS) | 1;
  double count = 0;

  for (guint p = 0; p < selection->n_producers && analysis->source->saved == NULL; p += step)
    {
      const MgContainer *container = &selection->trace->containers[selection->producers[p]];
      const MgLane *lanes = &selection->trace->lanes[container->first_lane];

      for (const MgLane *lane = lanes; lane < lanes + container->n_lanes; lane++)
        {
          if (!selection->types[lane->type])
            continue;
          if (lane->kind != MG_KIND_STATE)
            count += mg_lane_find (lane, time);
          for (guint depth = 0; depth < lane->n_tracks; depth++)
            count += mg_track_find (&lane->tracks[depth], time);
        }
    }
  return count;
}

static void
measure_progress (const MgAnalysis *analysis, Phases *phases)
{
  const MgTime *edges = phases->edges;
  double before = count_records (analysis, edges[0]);
  double within = count_records (analysis, edges[phases->n]) - before;

  phases->done = g_new (double, phases->n + 1);
  for (guint i = 0; i <= phases->n; i++)
    phases->done[i] = within > 0 ? (count_records (analysis, edges[i]) - before) / within
                                 : (double) (edges[i] - edges[0]) / (edges[phases->n] - edges[0]);
}

static gboolean
find_phases (const MgComparing *self, guint run, Phases *phases, MgProgress *progress,
             GError **error)
{
  const MgModel *model = self->models[run];
  g_autoptr (GArray) windows = mg_phases_find (model, progress, error);
  gsize n_values = self->result->n_values;

  if (windows == NULL)
    return FALSE;

  phases->n = windows->len;
  phases->edges = g_new0 (MgTime, phases->n + 1);
  phases->mixes = g_new0 (double, phases->n *n_values + 1);
  phases->edges[0] = model->slicing->start;
  for (guint i = 0; i < phases->n; i++)
    {
      double *mix = phases->mixes + i * n_values, whole = 0;

      phases->edges[i + 1] =
          mg_slicing_get_edge (model->slicing, g_array_index (windows, MgWindow, i).end);
      add_amounts (self, run, phases->edges[i], phases->edges[i + 1], 1, mix);
      for (gsize value = 0; value < n_values; value++)
        whole += mix[value] = self->weights[value] * fabs (mix[value]);
      for (gsize value = 0; value < n_values && whole > 0; value++)
        mix[value] /= whole;
    }
  measure_progress (self->result->runs[run], phases);
  return TRUE;
}

static double
get_distance (const Phases *first, guint i, const Phases *second, guint j, gsize n_values)
{
  double distance = 0;

  for (gsize value = 0; value < n_values; value++)
    distance += fabs (first->mixes[i * n_values + value] - second->mixes[j * n_values + value]);
  return distance;
}

/* The cheapest way to pair phase @i of the first run with phase @j of the second. */
static Step
find_step (const Phases *first, guint i, const Phases *second, guint j, const Step *steps)
{
  gsize width = second->n, here = i * width + j;
  Step step = { i + j > 0 ? INFINITY : 0, { TRUE, TRUE } };

  /* Two phases that start together should have got about as far. */
  if (i > 0 && j > 0)
    step.cost = steps[here - width - 1].cost + fabs (first->done[i] - second->done[j]);
  if (i > 0 && (j == 0 || steps[here - width].cost < step.cost))
    step = (Step){ steps[here - width].cost, { TRUE, FALSE } };
  if (j > 0 && (i == 0 || steps[here - 1].cost < step.cost))
    step = (Step){ steps[here - 1].cost, { FALSE, TRUE } };
  return step;
}

/* Dynamic time warping. Returns the edges at which both runs start a phase, from the end back. */
static GArray *
find_anchors (const Phases *first, const Phases *second, gsize n_values)
{
  gsize width = second->n;
  g_autofree Step *steps = g_new0 (Step, first->n * width);
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));
  Anchor anchor = { { first->n, second->n } };

  for (guint i = 0; i < first->n; i++)
    for (guint j = 0; j < second->n; j++)
      {
        steps[i * width + j] = find_step (first, i, second, j, steps);
        steps[i * width + j].cost += get_distance (first, i, second, j, n_values);
      }

  g_array_append_val (anchors, anchor);
  while (anchor.at[0] > 0 && anchor.at[1] > 0)
    {
      const Step *step = &steps[(anchor.at[0] - 1) * width + anchor.at[1] - 1];

      anchor.at[0] -= step->starts[0];
      anchor.at[1] -= step->starts[1];
      if (step->starts[0] && step->starts[1])
        g_array_append_val (anchors, anchor);
    }
  return anchors;
}

/* The time in the other run's side of @whole that has got as far as @time has in run @from. */
static MgTime
find_counterpart (const MgComparison *result, const MgPhaseChange *whole, guint from, MgTime time)
{
  guint to = 1 - from;
  MgTime low = whole->start[to], high = whole->end[to];
  double before[2], within[2], target;

  for (guint run = 0; run < 2; run++)
    {
      before[run] = count_records (result->runs[run], whole->start[run]);
      within[run] = count_records (result->runs[run], whole->end[run]) - before[run];
    }
  if (within[0] == 0 || within[1] == 0)
    return low + llround ((double) (time - whole->start[from]) /
                          MAX (whole->end[from] - whole->start[from], 1) * (high - low));

  target = before[to] +
           within[to] * (count_records (result->runs[from], time) - before[from]) / within[from];
  for (MgTime precision = (high - low) / 100000 + 1; high - low > precision;)
    {
      MgTime middle = low + (high - low) / 2;

      *(count_records (result->runs[to], middle) < target ? &low : &high) = middle;
    }
  return low;
}

static void
measure_phase (const MgComparing *self, MgPhaseChange *phase)
{
  const MgComparison *result = self->result;
  g_autofree double *changes = g_new0 (double, result->n_values);
  double largest = 0;

  phase->value = MG_NONE;
  for (guint run = 0; run < 2; run++)
    {
      double sign = run == 0 ? -1 : 1;

      phase->change += sign * mg_clock_get_duration (&result->runs[run]->trace->clock,
                                                     phase->end[run] - phase->start[run]);
      add_amounts (self, run, phase->start[run], phase->end[run],
                   sign / self->models[run]->selection->n_producers, changes);
    }

  for (guint32 value = 0; value < result->n_values; value++)
    {
      double size = self->weights[value] * fabs (changes[value]);

      if (size > largest && fabs (changes[value]) > 1e-12 * fabs (result->values[value].amount[0]))
        {
          largest = size;
          phase->value = value;
          phase->value_change = changes[value];
        }
    }
}

/* Between two anchors, the run with more phases cuts the other. */
static void
add_phases (const MgComparing *self, const Phases *runs[2], Anchor start, Anchor end,
            GArray *phases)
{
  guint many = end.at[1] - start.at[1] > end.at[0] - start.at[0], one = 1 - many;
  MgPhaseChange whole = { 0 };
  MgTime reached;

  for (guint run = 0; run < 2; run++)
    {
      whole.start[run] = runs[run]->edges[start.at[run]];
      whole.end[run] = runs[run]->edges[end.at[run]];
    }

  reached = whole.start[one];
  for (guint i = start.at[many]; i < end.at[many]; i++)
    {
      MgPhaseChange phase = { 0 };
      MgTime next = i + 1 < end.at[many]
                        ? find_counterpart (self->result, &whole, many, runs[many]->edges[i + 1])
                        : whole.end[one];

      phase.start[many] = runs[many]->edges[i];
      phase.end[many] = runs[many]->edges[i + 1];
      phase.start[one] = reached;
      phase.end[one] = reached = MAX (next, reached);
      measure_phase (self, &phase);
      g_array_append_val (phases, phase);
    }
}

static gboolean
is_nearly_all (const MgComparison *result, const MgPhaseChange *phase)
{
  for (guint run = 0; run < 2; run++)
    if (mg_clock_get_duration (&result->runs[run]->trace->clock,
                               phase->end[run] - phase->start[run]) < 0.9 * result->durations[run])
      return FALSE;
  return TRUE;
}

/* Each end of a phase is only known to a slice, so a smaller change cannot be placed. */
static guint
find_main_phase (const MgComparing *self)
{
  const MgComparison *result = self->result;
  double change = result->durations[1] - result->durations[0], most = 0.5;
  double slice = fmax (mg_model_get_slice_duration (self->models[0]),
                       mg_model_get_slice_duration (self->models[1]));
  guint found = MG_NONE;

  for (guint i = 0; i < result->n_phases && result->n_phases > 1 && fabs (change) > 1.5 * slice;
       i++)
    if (result->phases[i].change / change > most && !is_nearly_all (result, &result->phases[i]))
      {
        most = result->phases[i].change / change;
        found = i;
      }
  return found;
}

gboolean
mg_comparing_align_phases (MgComparing *self, MgProgress *progress, GError **error)
{
  g_auto (Phases) first = { 0 }, second = { 0 };
  g_autoptr (GArray) anchors = NULL;
  GArray *phases;

  if (!find_phases (self, 0, &first, progress, error) ||
      !find_phases (self, 1, &second, progress, error))
    return FALSE;

  anchors = find_anchors (&first, &second, self->result->n_values);
  phases = g_array_new (FALSE, FALSE, sizeof (MgPhaseChange));
  for (guint i = anchors->len - 1; i > 0; i--)
    add_phases (self, (const Phases *[]){ &first, &second }, g_array_index (anchors, Anchor, i),
                g_array_index (anchors, Anchor, i - 1), phases);

  self->result->n_phases = phases->len;
  self->result->phases = (MgPhaseChange *) (gpointer) g_array_free (phases, FALSE);
  self->result->main_phase = find_main_phase (self);
  return TRUE;
}
