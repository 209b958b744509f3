/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-figures.h"
#include "util/mg-text.h"

struct _MgFigures
{
  MgStatistics *statistics;
  MgFiguresKind kind;
  GArray *rows;
};

typedef struct
{
  MgFigure column;
  gboolean descending;
} Order;

GArray *
mg_figures_get_records (const MgStatistics *statistics, MgFiguresKind kind)
{
  GArray *const records[] = {
    [MG_FIGURES_STATES] = statistics->states,       [MG_FIGURES_VARIABLES] = statistics->variables,
    [MG_FIGURES_EVENTS] = statistics->events,       [MG_FIGURES_LINKS] = statistics->links,
    [MG_FIGURES_PRODUCERS] = statistics->producers,
  };

  return records[kind];
}

gboolean
mg_figures_kind_has_column (MgFiguresKind kind, MgFigure column)
{
  if (kind == MG_FIGURES_VARIABLES)
    return column == MG_FIGURE_NAME || column >= MG_FIGURE_MEAN;
  if (kind == MG_FIGURES_EVENTS || kind == MG_FIGURES_LINKS)
    return column == MG_FIGURE_NAME || column == MG_FIGURE_COUNT;
  return column != MG_FIGURE_INTEGRAL;
}

static MgFiguresRow
make_row (const char *name, guint32 container, const MgValueStatistics *value)
{
  return (MgFiguresRow){ name,
                         value->value,
                         container,
                         { [MG_FIGURE_SHARE] = value->share,
                           value->exclusive,
                           value->inclusive,
                           value->count,
                           value->mean,
                           value->min,
                           value->max } };
}

static MgFiguresRow
read_record (const MgTrace *trace, MgFiguresKind kind, GArray *records, guint index)
{
  const MgValueStatistics *value;

  if (kind == MG_FIGURES_VARIABLES)
    {
      const MgVariableStatistics *variable = &g_array_index (records, MgVariableStatistics, index);
      const MgType *type = &trace->types[variable->type];

      return (MgFiguresRow){
        type->name,
        type->value,
        MG_NONE,
        { [MG_FIGURE_MEAN] = variable->mean, variable->min, variable->max, variable->integral }
      };
    }
  if (kind == MG_FIGURES_PRODUCERS)
    {
      const MgProducerStatistics *producer = &g_array_index (records, MgProducerStatistics, index);

      return make_row (trace->containers[producer->container].name, producer->container,
                       &producer->states);
    }
  value = &g_array_index (records, MgValueStatistics, index);
  return make_row (trace->values[value->value].name, MG_NONE, value);
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer data)
{
  const Order *order = data;
  const MgFiguresRow *a = order->descending ? second : first;
  const MgFiguresRow *b = order->descending ? first : second;

  if (order->column == MG_FIGURE_NAME)
    return mg_text_compare_natural (a->name, b->name);
  return (a->cells[order->column] > b->cells[order->column]) -
         (a->cells[order->column] < b->cells[order->column]);
}

MgFigures *
mg_figures_new (MgStatistics *statistics, MgFiguresKind kind, guint32 value, MgFigure column,
                gboolean descending)
{
  MgFigures *self = g_new (MgFigures, 1);
  GArray *records = mg_figures_get_records (statistics, kind);

  *self = (MgFigures){ mg_statistics_ref (statistics), kind,
                       g_array_new (FALSE, FALSE, sizeof (MgFiguresRow)) };
  for (guint i = 0; i < records->len; i++)
    {
      MgFiguresRow row = read_record (statistics->trace, kind, records, i);

      if (kind != MG_FIGURES_PRODUCERS || row.value == value)
        g_array_append_val (self->rows, row);
    }
  if (column < MG_N_FIGURES)
    g_array_sort_with_data (self->rows, compare_rows, &(Order){ column, descending });
  return self;
}

void
mg_figures_free (MgFigures *self)
{
  mg_statistics_unref (self->statistics);
  g_array_unref (self->rows);
  g_free (self);
}

guint
mg_figures_get_n_rows (const MgFigures *self)
{
  return self->rows->len;
}

const MgFiguresRow *
mg_figures_get_row (const MgFigures *self, guint position)
{
  return &g_array_index (self->rows, MgFiguresRow, position);
}

MgPhrase
mg_figures_format (const MgFigures *self, guint position, MgFigure column,
                   const MgTimeFormat *format)
{
  double cell = mg_figures_get_row (self, position)->cells[column];

  if (column == MG_FIGURE_SHARE)
    return mg_format_percent (cell);
  if (column == MG_FIGURE_COUNT)
    return mg_format_count (cell);
  return self->kind == MG_FIGURES_VARIABLES ? mg_format_amount (cell, NULL)
                                            : mg_format_duration (format, cell);
}
