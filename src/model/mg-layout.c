/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-layout.h"

#include <stdlib.h>
#include <string.h>

#include "model/mg-namesakes.h"
#include "util/mg-text.h"

static gboolean
is_measured (const MgSelection *selection, guint32 value)
{
  const MgValue *entry = &selection->trace->values[value];

  return selection->types[entry->type] && entry->n_records > 0 &&
         !(selection->op->uses_idle && selection->idle[value]);
}

static int
compare_columns (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgTrace *trace = data;
  const MgLayoutColumn *p = a;
  const MgLayoutColumn *q = b;
  const MgValue *p_value = &trace->values[p->value];
  const MgValue *q_value = &trace->values[q->value];
  int order = 0;

  if (p->resource != q->resource)
    return q->resource == NULL || (p->resource != NULL && p->resource < q->resource) ? -1 : 1;
  if (p_value->type != q_value->type)
    order = mg_text_compare_natural (trace->types[p_value->type].name,
                                     trace->types[q_value->type].name);
  return order != 0 ? order : mg_text_compare_natural (p_value->name, q_value->name);
}

/* Nothing tells the unit of a variable that is not SimGrid's, so each has an axis to itself. */
static void
number_axes (MgLayout *self)
{
  for (MgLayoutColumn *column = self->columns + 1; column < self->columns + self->n_columns;
       column++)
    column->axis =
        column[-1].axis + (column->resource == NULL || column->resource != column[-1].resource);
}

static void
lay_out_columns (MgLayout *self, const MgSelection *selection)
{
  MgTrace *trace = selection->trace;
  g_autofree guint32 *namesakes = mg_trace_dup_first_namesakes (trace);
  g_autofree const MgResource **resources = mg_variables_dup_resources (trace);
  g_autofree guint32 *places = g_new0 (guint32, trace->n_values);
  g_autoptr (GArray) columns = g_array_new (TRUE, FALSE, sizeof (MgLayoutColumn));

  memset (places, 0xFF, trace->n_values * sizeof *places);
  for (guint32 v = 0; v < trace->n_values; v++)
    if (is_measured (selection, v) && places[namesakes[v]] == MG_NONE)
      {
        MgLayoutColumn column = { namesakes[v], 0, resources[trace->values[v].type] };

        places[namesakes[v]] = columns->len;
        g_array_append_val (columns, column);
      }

  g_array_sort_with_data (columns, compare_columns, trace);
  self->n_columns = columns->len;
  self->columns = g_array_steal (columns, NULL);
  if (selection->op->quantity == MG_QUANTITY_LEVEL)
    number_axes (self);

  for (guint32 i = 0; i < self->n_columns; i++)
    places[self->columns[i].value] = i;
  for (guint32 v = 0; v < trace->n_values; v++)
    self->value_columns[v] = is_measured (selection, v) ? places[namesakes[v]] : MG_NONE;
}

static void
lay_out_one_column (MgLayout *self, const MgSelection *selection)
{
  self->n_columns = 1;
  self->columns = g_new0 (MgLayoutColumn, 1);
  self->columns->value = MG_NONE;
  for (guint32 v = 0; v < selection->trace->n_values; v++)
    self->value_columns[v] = is_measured (selection, v) ? 0 : MG_NONE;
}

/* Counts the links of each sender in @cursors or, given @sends, also writes each there. */
static void
visit_links (const MgSelection *selection, gsize *cursors, MgSend *sends)
{
  for (guint32 t = 0; t < selection->trace->n_types; t++)
    {
      const MgType *type = &selection->trace->types[t];

      if (type->kind != MG_KIND_LINK || !selection->types[t])
        continue;
      for (const MgLink *link = type->links; link < type->links + type->n_records; link++)
        {
          if (sends != NULL && selection->containers[link->from])
            sends[cursors[link->from]] = (MgSend){ link->start, link->value };
          cursors[link->from]++;
        }
    }
}

static void
sort_links_by_sender (MgLayout *self, const MgSelection *selection)
{
  g_autofree gsize *cursors = g_new0 (gsize, selection->trace->n_containers);

  visit_links (selection, cursors, NULL);
  self->first_send = g_new0 (gsize, selection->n_producers + 1);
  for (guint32 p = 0; p < selection->n_producers; p++)
    {
      self->first_send[p + 1] = self->first_send[p] + cursors[selection->producers[p]];
      cursors[selection->producers[p]] = self->first_send[p];
    }
  self->sends = g_new0 (MgSend, self->first_send[selection->n_producers]);
  visit_links (selection, cursors, self->sends);
}

typedef struct
{
  const guint32 *value_columns;
  GArray *keys;
  guint32 *owners; /* for each key, one more than the last producer that had it */
  guint32 producer;
} KeyList;

static inline void
add_key (KeyList *list, guint32 value, gboolean negative)
{
  guint32 column = list->value_columns[value];
  guint32 key = mg_layout_make_key (column, negative);

  if (column != MG_NONE && list->owners[key] != list->producer + 1)
    {
      list->owners[key] = list->producer + 1;
      g_array_append_val (list->keys, key);
    }
}

static void
add_lane_keys (KeyList *list, const MgTrace *trace, const MgLane *lane)
{
  if (lane->kind == MG_KIND_VARIABLE)
    for (gsize i = 0; i < lane->n_records; i++)
      add_key (list, trace->types[lane->type].value, lane->samples[i].amount < 0);
  else
    for (guint32 i = 0; i < lane->n_values; i++)
      add_key (list, lane->values[i], FALSE);
}

static int
compare_keys (const void *a, const void *b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) -
         (*(const guint32 *) a < *(const guint32 *) b);
}

static void
list_keys (MgLayout *self, const MgSelection *selection)
{
  const MgTrace *trace = selection->trace;
  g_autoptr (GArray) keys = g_array_new (TRUE, FALSE, sizeof (guint32));
  g_autofree guint32 *owners = g_new0 (guint32, mg_layout_make_key (self->n_columns, TRUE));

  self->first_key = g_new0 (gsize, selection->n_producers + 1);
  for (guint32 p = 0; p < selection->n_producers; p++)
    {
      const MgContainer *container = &trace->containers[selection->producers[p]];
      KeyList list = { self->value_columns, keys, owners, p };

      for (guint32 l = 0; l < container->n_lanes; l++)
        {
          const MgLane *lane = &trace->lanes[container->first_lane + l];

          if (!selection->types[lane->type])
            continue;
          add_lane_keys (&list, trace, lane);
          if (lane->kind == MG_KIND_STATE)
            self->max_lane_values = MAX (self->max_lane_values, lane->n_values);
        }
      for (gsize i = self->first_send[p]; i < self->first_send[p + 1]; i++)
        add_key (&list, self->sends[i].value, FALSE);

      self->first_key[p + 1] = keys->len;
      qsort (&g_array_index (keys, guint32, self->first_key[p]), keys->len - self->first_key[p],
             sizeof (guint32), compare_keys);
    }
  self->keys = g_array_steal (keys, NULL);
}

MgLayout *
mg_layout_new (const MgSelection *selection)
{
  MgLayout *self = g_new0 (MgLayout, 1);

  self->value_columns = g_new0 (guint32, selection->trace->n_values);
  if (selection->op->by_value)
    lay_out_columns (self, selection);
  else
    lay_out_one_column (self, selection);
  sort_links_by_sender (self, selection);
  list_keys (self, selection);
  return self;
}

void
mg_layout_free (MgLayout *self)
{
  g_free (self->columns);
  g_free (self->value_columns);
  g_free (self->keys);
  g_free (self->first_key);
  g_free (self->sends);
  g_free (self->first_send);
  g_free (self);
}
