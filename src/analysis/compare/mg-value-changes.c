/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/compare/mg-comparison-private.h"

#include <math.h>

typedef struct
{
  MgValueChange change;
  double weight;
} Entry;

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *x = a, *y = b;
  double first = x->weight * fabs (x->change.amount[1] - x->change.amount[0]);
  double second = y->weight * fabs (y->change.amount[1] - y->change.amount[0]);

  return (first < second) - (first > second);
}

static void
add_values (GArray *entries, GHashTable *places, const MgModel *model, guint run)
{
  g_autofree double *weights = mg_model_dup_axis_weights (model);

  for (guint32 index = 0; index < model->n_values; index++)
    {
      const MgModelValue *value = &model->values[index];
      /* No name holds a control character. */
      char *key = g_strconcat (value->type_name, "\n", value->name, NULL);
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, key));
      MgValueChange *change;

      if (place == 0 || g_array_index (entries, Entry, place - 1).change.index[run] != MG_NONE)
        {
          Entry entry = { { value->type_name, value->name, { MG_NONE, MG_NONE } },
                          model->n_axes > 1 ? weights[value->axis] / weights[0] : 1 };

          place = g_array_append_val (entries, entry)->len;
        }
      g_hash_table_insert (places, key, GUINT_TO_POINTER (place));

      change = &g_array_index (entries, Entry, place - 1).change;
      change->index[run] = index;
      for (guint t = 0; t < model->n_slices; t++)
        change->amount[run] += model->totals[(gsize) index * model->n_slices + t];
      change->amount[run] *= mg_comparing_get_amount_factor (model, model->n_slices);

      /* The same states, sliced differently, add up with other rounding. */
      if (fabs (change->amount[1] - change->amount[0]) < 1e-12 * fabs (change->amount[0]))
        change->amount[1] = change->amount[0];
    }
}

void
mg_comparing_match_values (MgComparing *self)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  MgComparison *result = self->result;

  add_values (entries, places, self->models[0], 0);
  add_values (entries, places, self->models[1], 1);
  g_array_sort (entries, compare_entries);

  result->n_values = entries->len;
  result->values = g_new0 (MgValueChange, entries->len);
  self->weights = g_new (double, entries->len);
  for (guint i = 0; i < entries->len; i++)
    {
      result->values[i] = g_array_index (entries, Entry, i).change;
      self->weights[i] = g_array_index (entries, Entry, i).weight;
    }

  for (guint run = 0; run < 2; run++)
    {
      g_autoptr (GStrvBuilder) unmatched = g_strv_builder_new ();

      self->value_of[run] = g_new (guint32, self->models[run]->n_values);
      for (guint32 i = 0; i < result->n_values; i++)
        {
          const MgValueChange *change = &result->values[i];

          if (change->index[run] != MG_NONE)
            self->value_of[run][change->index[run]] = i;
          if (change->index[1 - run] == MG_NONE)
            g_strv_builder_add (unmatched, change->name);
        }
      result->unmatched_values[run] = g_strv_builder_end (unmatched);
    }
}
