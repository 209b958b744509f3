/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paraver/mg-paraver-events.h"

#include <math.h>

#include "import/mg-counter.h"
#include "util/mg-parallel.h"
#include "util/mg-table.h"

typedef enum
{
  ROLE_BY_LABELS,
  ROLE_CALL,        /* a state, which the next value replaces and 0 ends */
  ROLE_NESTED_CALL, /* a state, which 0 ends and any other value opens one inside */
  ROLE_COUNTER,     /* a variable: what was counted since the last reading */
  ROLE_AMOUNT,      /* a variable */
  ROLE_MARK,        /* an event */
} Role;

/* The numbers that Extrae gives its types; the first range that holds a type counts. */
static const struct
{
  guint32 first;
  guint32 last;
  Role role;
  const char *name;
} ranges[] = {
  { 30000000, 30000199, ROLE_MARK, "Sample" },
  { 42000000, 48999999, ROLE_COUNTER, "Counter" },
  { 50000001, 50000099, ROLE_CALL, "MPI" },
  { 60000001, 60000003, ROLE_NESTED_CALL, "OpenMP" },
  { 60000018, 60000020, ROLE_NESTED_CALL, "Function" },
  { 60000023, 60000023, ROLE_NESTED_CALL, "OpenMP task" },
  { 60000032, 60000032, ROLE_MARK, "OpenMP lock address" },
  { 60000004, 60000017, ROLE_CALL, "OpenMP" },
  { 60000100, 60000199, ROLE_MARK, "Line" },
  { 70000000, 70000999, ROLE_MARK, "Caller" },
  { 80000000, 80000999, ROLE_MARK, "Caller line" },
};

typedef struct
{
  Role role;
  guint32 id;
  char *name;
  const MgParaverEventLabel *label;
  double divisor;
} Type;

/* The events of one type on one thread. */
typedef struct _Series Series;

struct _Series
{
  guint64 number;
  Series *follower; /* the one that came after it in a record last time */
  const Type *type;
  MgLaneBuilder *lane;
  MgColumn records; /* an MgSample for each reading of a counter, or a Call for each call */
};

typedef struct
{
  MgTime time;
  guint64 line;
  guint32 value; /* MG_NONE for an end */
} Call;

struct _MgParaverEvents
{
  MgBuilder *builder;
  MgParaverLabels *labels;
  MgStore *store;
  GPtrArray *types;
  GPtrArray *series;
  MgTable type_of_number;
  MgTable series_of_key; /* by container and the type's number */
  MgTable value_of_key;  /* by type and number */
};

static void
free_type (gpointer data)
{
  g_free (((Type *) data)->name);
  g_free (data);
}

MgParaverEvents *
mg_paraver_events_new (MgBuilder *builder, MgParaverLabels *labels)
{
  MgParaverEvents *self = g_new (MgParaverEvents, 1);

  *self = (MgParaverEvents){ builder, labels, mg_store_new (),
                             g_ptr_array_new_with_free_func (free_type),
                             g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
mg_paraver_events_free (MgParaverEvents *self)
{
  for (guint i = 0; i < self->series->len; i++)
    mg_store_discard (self->store, &((Series *) self->series->pdata[i])->records);
  mg_store_free (self->store);
  g_ptr_array_unref (self->types);
  g_ptr_array_unref (self->series);
  mg_table_clear (&self->type_of_number);
  mg_table_clear (&self->series_of_key);
  mg_table_clear (&self->value_of_key);
  g_free (self);
}

/* A type is a call when the name of its value 0 says that something is over. */
static Role
find_role_by_labels (MgParaverEvents *self, const MgParaverEventLabel *label)
{
  const char *zero = mg_paraver_labels_get_value (self->labels, label, 0);

  if (label == NULL || label->values == 0)
    return ROLE_AMOUNT;
  if (zero != NULL && g_regex_match_simple ("\\b(end|outside|close|exit|leave|unlocked|none)", zero,
                                            G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return ROLE_CALL;
  return ROLE_MARK;
}

static Type *
add_type (MgParaverEvents *self, guint64 number, guint64 line)
{
  Type *type = g_new0 (Type, 1);
  const char *family = "Event";

  for (gsize i = G_N_ELEMENTS (ranges); i-- > 0;)
    if (number >= ranges[i].first && number <= ranges[i].last)
      {
        type->role = ranges[i].role;
        family = ranges[i].name;
      }

  type->label = mg_paraver_labels_get_event (self->labels, number);
  type->divisor = type->label != NULL ? pow (10, type->label->precision) : 1;
  type->name = type->label != NULL && type->label->name[0] != '\0'
                   ? g_strdup (type->label->name)
                   : g_strdup_printf ("%s %" G_GUINT64_FORMAT, family, number);
  if (type->label == NULL && mg_paraver_labels_has_pcf (self->labels))
    mg_builder_note (self->builder, MG_REPAIR_UNDEFINED, line, type->name);
  if (type->role == ROLE_BY_LABELS ||
      (type->role == ROLE_COUNTER && type->label != NULL && type->label->values != 0))
    type->role = find_role_by_labels (self, type->label);

  if (type->role == ROLE_COUNTER)
    type->id = mg_counter_add_type (self->builder, type->name);
  else
    type->id = mg_builder_add_type (self->builder,
                                    type->role == ROLE_AMOUNT ? MG_KIND_VARIABLE
                                    : type->role == ROLE_MARK ? MG_KIND_EVENT
                                                              : MG_KIND_STATE,
                                    type->name, MG_NO_COLOR);
  g_ptr_array_add (self->types, type);
  return mg_table_add (&self->type_of_number, number, 0)->pointer = type;
}

static Series *
get_series (MgParaverEvents *self, guint32 container, guint64 number, guint64 line)
{
  const MgTableEntry *entry = mg_table_find (&self->series_of_key, container, number);
  Series *series;

  if (G_LIKELY (entry != NULL))
    return entry->pointer;

  entry = mg_table_find (&self->type_of_number, number, 0);
  series = g_new0 (Series, 1);
  series->number = number;
  series->type = entry != NULL ? entry->pointer : add_type (self, number, line);
  series->lane = mg_builder_get_lane (self->builder, container, series->type->id);
  g_ptr_array_add (self->series, series);
  return mg_table_add (&self->series_of_key, container, number)->pointer = series;
}

static guint32
get_value (MgParaverEvents *self, const Type *type, guint64 number)
{
  MgTableEntry *entry = mg_table_find (&self->value_of_key, type->id, number);

  if (G_UNLIKELY (entry == NULL))
    {
      const char *label = mg_paraver_labels_get_value (self->labels, type->label, number);
      g_autofree char *made_up = NULL;

      /* A legend shows values without their types. */
      if (label == NULL)
        label = made_up = g_strdup_printf ("%s: %" G_GUINT64_FORMAT, type->name, number);
      else if (type->role != ROLE_MARK && g_ascii_strcasecmp (label, "Begin") == 0)
        label = type->name;
      entry = mg_table_add (&self->value_of_key, type->id, number);
      entry->numbers[0] = mg_builder_add_value (self->builder, type->id, label, MG_NO_COLOR);
    }
  return entry->numbers[0];
}

static inline void
add_to_series (MgParaverEvents *self, Series *series, MgTime time, guint64 number,
               gboolean negative, guint64 line)
{
  const Type *type = series->type;
  double amount = (negative ? -(double) -number : (double) number) / type->divisor;

  if (type->role == ROLE_COUNTER)
    MG_APPEND (self->store, &series->records, MgSample) = (MgSample){ time, amount };
  else if (type->role == ROLE_AMOUNT)
    mg_lane_builder_set_amount (series->lane, time, amount, line);
  else if (type->role == ROLE_MARK)
    mg_lane_builder_add_event (series->lane, time, get_value (self, type, number), 0, line);
  else
    MG_APPEND (self->store, &series->records, Call) =
        (Call){ time, line, number != 0 ? get_value (self, type, number) : MG_NONE };
}

void
mg_paraver_events_add (MgParaverEvents *self, guint32 container, MgTime time, const guint64 *pairs,
                       const guint8 *negative, gsize n_pairs, guint64 line)
{
  Series *previous = NULL;

  /* Records list their counters in the same order every time, which saves most look-ups. */
  for (gsize i = 0; i < 2 * n_pairs; i += 2)
    {
      Series *series = previous != NULL ? previous->follower : NULL;

      if (series == NULL || series->number != pairs[i])
        {
          series = get_series (self, container, pairs[i], line);
          if (previous != NULL)
            previous->follower = series;
        }
      add_to_series (self, series, time, pairs[i + 1], negative[i + 1], line);
      previous = series;
    }
}

/* A trace that was cut from a longer one starts with ends, and those are no damage. */
static void
add_calls (const Series *series)
{
  const Call *calls = series->records.data;
  gboolean nests = series->type->role == ROLE_NESTED_CALL;
  gsize depth = 0;

  for (gsize i = 0; i < MG_LENGTH (&series->records, Call); i++)
    if (calls[i].value != MG_NONE)
      {
        mg_lane_builder_step (series->lane, nests ? MG_STEP_PUSH : MG_STEP_SET, calls[i].time,
                              calls[i].value, 0, calls[i].line);
        depth = nests ? depth + 1 : 1;
      }
    else if (depth > 0)
      {
        mg_lane_builder_step (series->lane, MG_STEP_POP, calls[i].time, 0, 0, calls[i].line);
        depth--;
      }
}

static void
finish_series (gsize index, guint worker, gpointer data)
{
  MgParaverEvents *self = data;
  Series *series = g_ptr_array_index (self->series, index);

  if (series->type->role == ROLE_COUNTER)
    {
      mg_column_sort (&series->records, sizeof (MgSample), NULL);
      mg_counter_add_rates (series->lane, series->records.data,
                            MG_LENGTH (&series->records, MgSample),
                            mg_builder_get_clock (self->builder)->ticks_per_unit);
    }
  else
    {
      mg_column_sort (&series->records, sizeof (Call), NULL);
      add_calls (series);
    }
  mg_store_discard (self->store, &series->records);
}

void
mg_paraver_events_finish (MgParaverEvents *self)
{
  mg_parallel_for (self->series->len, mg_parallel_get_n_threads (), finish_series, self);
}
