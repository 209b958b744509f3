/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "model/mg-model-private.h"
#include "util/mg-memory.h"

static MgModelValue
describe_value (const MgSelection *selection, const MgLayoutColumn *column)
{
  const MgValue *value;

  if (column->value == MG_NONE)
    return (MgModelValue){ "busy", "", MG_NONE, MG_NO_COLOR };

  value = &selection->trace->values[column->value];
  return (MgModelValue){
    value->name,
    selection->trace->types[value->type].name,
    column->value,
    value->color,
  };
}

static MgAxis
describe_axis (const MgSelection *selection, const MgLayoutColumn *column)
{
  if (column != NULL && column->resource != NULL)
    return (MgAxis){ g_strdup (_ (column->resource->label)), column->resource->unit };
  if (column != NULL && selection->op->quantity == MG_QUANTITY_LEVEL)
    return (MgAxis){ g_strdup (selection->trace->values[column->value].name) };
  return (MgAxis){ g_strdup (_ (selection->op->axis_label)) };
}

static void
list_values (MgModel *self)
{
  const MgLayout *layout = self->selection->layout;
  g_autofree guint32 *places = g_new0 (guint32, layout->n_columns + 1);
  g_autoptr (GArray) values = g_array_new (TRUE, FALSE, sizeof (MgModelValue));
  g_autoptr (GArray) axes = g_array_new (FALSE, FALSE, sizeof (MgAxis));
  guint32 last_axis = MG_NONE;

  for (gsize i = 0; i < self->n_series; i++)
    places[self->series[i].value] = TRUE;

  for (guint32 c = 0; c < layout->n_columns; c++)
    {
      const MgLayoutColumn *column = &layout->columns[c];
      MgModelValue value = describe_value (self->selection, column);

      if (!places[c])
        continue;
      if (column->axis != last_axis)
        g_array_append_vals (axes, (MgAxis[]){ describe_axis (self->selection, column) }, 1);
      last_axis = column->axis;
      value.axis = axes->len - 1;
      places[c] = values->len;
      g_array_append_val (values, value);
    }
  if (axes->len == 0)
    g_array_append_vals (axes, (MgAxis[]){ describe_axis (self->selection, NULL) }, 1);

  for (gsize i = 0; i < self->n_series; i++)
    self->series[i].value = places[self->series[i].value];
  self->n_values = values->len;
  self->values = g_array_steal (values, NULL);
  self->n_axes = axes->len;
  self->axes = g_array_steal (axes, NULL);
}

void
mg_model_summarize (MgModel *self)
{
  gsize n_slices = self->n_slices;

  list_values (self);
  self->totals = mg_memory_new_table (self->n_values * n_slices + 1, sizeof (double));
  for (gsize i = 0; i < self->n_series; i++)
    {
      const double *cells = mg_model_get_cells (self, i);
      double *totals = self->totals + self->series[i].value * n_slices;
      double sign = self->series[i].negative ? -1 : 1;
      double sum = 0;

#pragma omp simd reduction(+ : sum)
      for (gsize s = 0; s < n_slices; s++)
        {
          totals[s] += sign * cells[s];
          sum += cells[s];
        }
      self->values[self->series[i].value].total += sum;
    }
}

static const MgResource *
get_resource (const MgModel *self, const MgModelValue *value)
{
  const MgLayout *layout = self->selection->layout;

  return value->id != MG_NONE ? layout->columns[layout->value_columns[value->id]].resource : NULL;
}

/* Sets @cells to what @producer uses on @axis, taking the largest series where there are several.
 */
static void
measure_use (const MgModel *self, guint32 producer, guint axis, double *cells)
{
  memset (cells, 0, self->n_slices * sizeof *cells);
  for (gsize i = self->first_series[producer]; i < self->first_series[producer + 1]; i++)
    if (self->values[self->series[i].value].axis == axis)
      for (guint s = 0; s < self->n_slices; s++)
        cells[s] = MAX (cells[s], mg_model_get_cells (self, i)[s]);
}

static double *
measure_capacity (const MgModel *self, guint axis, const MgResource *resource)
{
  const MgSelection *selection = self->selection;
  g_autofree double *capacity = g_new0 (double, self->n_slices);
  g_autofree double *offered = g_new (double, self->n_slices);
  g_autofree double *used = g_new (double, self->n_slices);
  gboolean known = FALSE;

  for (guint32 p = 0; p < selection->n_producers; p++)
    {
      known |= mg_resource_measure_capacity (resource, selection->trace, selection->producers[p],
                                             self->slicing, offered);
      measure_use (self, p, axis, used);
      /* SimGrid writes a mere factor for a host whose speed varies; its use is the better bound. */
      for (guint s = 0; s < self->n_slices; s++)
        capacity[s] += MAX (offered[s], used[s]);
    }
  return known ? g_steal_pointer (&capacity) : NULL;
}

void
mg_model_measure_capacities (MgModel *self)
{
  for (const MgModelValue *value = self->values; value < self->values + self->n_values; value++)
    {
      const MgResource *resource = get_resource (self, value);

      if (resource != NULL && (value == self->values || value[-1].axis != value->axis))
        self->axes[value->axis].capacity = measure_capacity (self, value->axis, resource);
    }
}

double *
mg_model_dup_axis_weights (const MgModel *self)
{
  double *weights = g_new0 (double, self->n_axes);

  for (guint32 v = 0; v < self->n_values; v++)
    weights[self->values[v].axis] += self->values[v].total;
  for (guint a = 0; a < self->n_axes; a++)
    weights[a] = weights[a] >= DBL_MIN ? 1 / weights[a] : 1;
  return weights;
}
