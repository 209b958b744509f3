/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/compare/mg-comparison-private.h"
#include "analysis/findings/mg-quantile.h"

#include <math.h>

/* To stand out, the top producer departs this many times as far as the median one, and by this
 * share of what a producer has in all. */
#define MIN_RATIO 4
#define MIN_SHARE 0.01

/* The change of one value in one matched producer. */
typedef struct
{
  guint32 match;
  guint32 value;
  double change;
} Delta;

static void
add_amounts (MgComparing *self, guint run, guint32 producer, double *changes, GArray *touched)
{
  const MgModel *model = self->models[run];
  double factor = (run == 0 ? -1 : 1) * mg_comparing_get_amount_factor (model, model->n_slices);

  for (gsize s = model->first_series[producer]; s < model->first_series[producer + 1]; s++)
    {
      const double *cells = mg_model_get_cells (model, s);
      guint32 value = self->value_of[run][model->series[s].value];
      double sum = 0;

      for (guint t = 0; t < model->n_slices; t++)
        sum += cells[t];
      changes[value] += (model->series[s].negative ? -factor : factor) * sum;
      g_array_append_val (touched, value);
    }
}

static void
add_deltas (MgComparing *self, const guint32 producers[2], guint32 match, double *changes,
            GArray *deltas)
{
  g_autoptr (GArray) touched = g_array_new (FALSE, FALSE, sizeof (guint32));

  add_amounts (self, 0, producers[0], changes, touched);
  add_amounts (self, 1, producers[1], changes, touched);
  for (guint i = 0; i < touched->len; i++)
    {
      guint32 value = g_array_index (touched, guint32, i);

      if (changes[value] != 0)
        g_array_append_vals (deltas, &(Delta){ match, value, changes[value] }, 1);
      changes[value] = 0;
    }
}

/* Fills the result's producers and the lists of unmatched ones, and returns the deltas. */
static GArray *
match_paths (MgComparing *self)
{
  const MgSelection *first = self->models[0]->selection, *second = self->models[1]->selection;
  MgComparison *result = self->result;
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GStrvBuilder) unmatched = g_strv_builder_new ();
  g_autofree double *changes = g_new0 (double, result->n_values);
  GArray *deltas = g_array_new (FALSE, FALSE, sizeof (Delta));

  for (guint32 p = 0; p < second->n_producers; p++)
    {
      g_ptr_array_add (paths, mg_trace_dup_path (second->trace, second->producers[p]));
      g_hash_table_replace (places, paths->pdata[p], GUINT_TO_POINTER (p));
    }

  result->producers = g_new0 (MgProducerChange, first->n_producers);
  for (guint32 p = 0; p < first->n_producers; p++)
    {
      g_autofree char *path = mg_trace_dup_path (first->trace, first->producers[p]);
      gpointer place;
      guint32 other;

      if (!g_hash_table_steal_extended (places, path, NULL, &place))
        {
          g_strv_builder_add (unmatched, path);
          continue;
        }
      other = GPOINTER_TO_UINT (place);
      add_deltas (self, (guint32[]){ p, other }, result->n_producers, changes, deltas);
      result->producers[result->n_producers++] = (MgProducerChange){
        g_steal_pointer (&paths->pdata[other]),
        { first->producers[p], second->producers[other] },
      };
    }
  result->unmatched_producers[0] = g_strv_builder_end (unmatched);

  for (guint32 p = 0; p < second->n_producers; p++)
    if (paths->pdata[p] != NULL)
      g_strv_builder_add (unmatched, paths->pdata[p]);
  result->unmatched_producers[1] = g_strv_builder_end (unmatched);
  return deltas;
}

static int
compare_deltas (gconstpointer a, gconstpointer b)
{
  const Delta *x = a, *y = b;

  return (x->value > y->value) - (x->value < y->value);
}

/* For each value, the median producer's change. Sorts @deltas by value. */
static double *
find_typical_changes (const MgComparison *result, GArray *deltas)
{
  g_autofree double *column = g_new (double, result->n_producers);
  double *typical = g_new0 (double, result->n_values + 1);

  g_array_sort (deltas, compare_deltas);
  for (guint i = 0; i < deltas->len;)
    {
      guint32 value = g_array_index (deltas, Delta, i).value;
      gsize n = 0;

      for (; i < deltas->len && g_array_index (deltas, Delta, i).value == value; i++)
        column[n++] = g_array_index (deltas, Delta, i).change;
      if (2 * n >= result->n_producers)
        {
          memset (column + n, 0, (result->n_producers - n) * sizeof (double));
          typical[value] = mg_quantile (column, result->n_producers, 0.5);
        }
    }
  return typical;
}

/* Time that one value gains another loses, so a departure is the larger of the two sides. */
static void
measure_departures (MgComparing *self, const GArray *deltas, const double *typical)
{
  MgComparison *result = self->result;
  g_autofree double *sizes = g_new0 (double, result->n_producers);
  g_autofree double *sums = g_new0 (double, result->n_producers);
  double size_if_unchanged = 0, sum_if_unchanged = 0;

  for (guint32 value = 0; value < result->n_values; value++)
    {
      size_if_unchanged += self->weights[value] * fabs (typical[value]);
      sum_if_unchanged -= self->weights[value] * typical[value];
    }
  for (guint i = 0; i < deltas->len; i++)
    {
      const Delta *delta = &g_array_index (deltas, Delta, i);
      double weight = self->weights[delta->value], usual = typical[delta->value];

      sizes[delta->match] += weight * (fabs (delta->change - usual) - fabs (usual));
      sums[delta->match] += weight * delta->change;
    }
  for (guint32 i = 0; i < result->n_producers; i++)
    result->producers[i].departure =
        fmax (size_if_unchanged + sizes[i] + fabs (sum_if_unchanged + sums[i]), 0) / 2;
}

static guint
mark_outliers (MgComparing *self)
{
  MgComparison *result = self->result;
  guint n = result->n_producers, n_marked = 0;
  g_autofree double *departures = g_new (double, n);
  double top = 0, whole = 0;

  for (guint32 value = 0; value < result->n_values; value++)
    whole += self->weights[value] * fabs (result->values[value].amount[0]) /
             self->models[0]->selection->n_producers;
  for (guint i = 0; i < n; i++)
    {
      departures[i] = result->producers[i].departure;
      top = fmax (top, departures[i]);
    }
  if (top <= fmax (MIN_RATIO * mg_quantile (departures, n, 0.5), MIN_SHARE * whole))
    return 0;

  for (guint i = 0; i < n; i++)
    n_marked += result->producers[i].stands_out = result->producers[i].departure > top / 2;
  return n_marked;
}

/* Of the values in which the outliers differ most from the rest, the one they changed most in. */
static void
find_telling_value (MgComparing *self, const GArray *deltas, const double *typical,
                    guint n_outliers)
{
  const MgComparison *result = self->result;
  g_autofree double *changes = g_new0 (double, result->n_values + 1);
  double widest = 0, largest = -1;

  for (guint i = 0; i < deltas->len; i++)
    {
      const Delta *delta = &g_array_index (deltas, Delta, i);

      if (result->producers[delta->match].stands_out)
        changes[delta->value] += delta->change / n_outliers;
    }
  for (guint32 value = 0; value < result->n_values; value++)
    widest = fmax (widest, self->weights[value] * fabs (changes[value] - typical[value]));

  for (guint32 value = 0; value < result->n_values; value++)
    if (self->weights[value] * fabs (changes[value] - typical[value]) >= widest / 2 &&
        self->weights[value] * fabs (changes[value]) > largest)
      {
        largest = self->weights[value] * fabs (changes[value]);
        self->telling_value = value;
        self->telling_change = changes[value];
      }
}

static int
compare_departures (gconstpointer a, gconstpointer b, gpointer unused)
{
  const MgProducerChange *x = a, *y = b;

  return (x->departure < y->departure) - (x->departure > y->departure);
}

void
mg_comparing_match_producers (MgComparing *self)
{
  MgComparison *result = self->result;
  g_autoptr (GArray) deltas = match_paths (self);
  g_autofree double *typical = find_typical_changes (result, deltas);
  guint n_outliers;

  measure_departures (self, deltas, typical);
  n_outliers = mark_outliers (self);
  if (n_outliers > 0)
    find_telling_value (self, deltas, typical, n_outliers);
  g_qsort_with_data (result->producers, result->n_producers, sizeof (MgProducerChange),
                     compare_departures, NULL);
}
