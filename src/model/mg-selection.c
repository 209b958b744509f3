/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-selection.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/mg-layout.h"
#include "model/mg-state-types.h"
#include "model/mg-suggest.h"
#include "model/mg-variables.h"
#include "util/mg-error.h"

#define MAX_LIKELY_IDLE 32

static gboolean
is_empty (GStrv names)
{
  return names == NULL || names[0] == NULL;
}

static gboolean
names_equal (GStrv a, GStrv b)
{
  if (is_empty (a) || is_empty (b))
    return is_empty (a) && is_empty (b);
  return g_strv_equal ((const char *const *) a, (const char *const *) b);
}

gboolean
mg_filter_equal (const MgFilter *a, const MgFilter *b)
{
  return g_strcmp0 (a->op, b->op) == 0 && names_equal (a->types, b->types) &&
         names_equal (a->idle, b->idle) && mg_producer_set_equal (a->producers, b->producers);
}

/* The name of a type or value; NULL for one that cannot be asked for. */
typedef const char *(*NameFunc) (const MgTrace *trace, guint32 id);

static const char *
get_type_name (const MgTrace *trace, guint32 id)
{
  return trace->types[id].name;
}

static const char *
get_state_value_name (const MgTrace *trace, guint32 id)
{
  const MgValue *value = &trace->values[id];

  return trace->types[value->type].kind == MG_KIND_STATE ? value->name : NULL;
}

/* A flag for each of @n_ids things, set for those that have one of the @names. */
static guint8 *
match_names (const MgTrace *trace, GStrv names, guint32 n_ids, NameFunc get_name,
             const char *complaint, GError **error)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) found = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (MgSuggester) suggester = NULL;
  g_autofree guint8 *flags = g_new0 (guint8, n_ids + 1);

  if (is_empty (names))
    return g_steal_pointer (&flags);

  for (gsize i = 0; names[i] != NULL; i++)
    g_hash_table_add (wanted, names[i]);
  for (guint32 id = 0; id < n_ids; id++)
    {
      const char *name = get_name (trace, id);

      flags[id] = name != NULL && g_hash_table_contains (wanted, name);
      if (flags[id])
        g_hash_table_add (found, (char *) name);
    }

  while (*names != NULL && g_hash_table_contains (found, *names))
    names++;
  if (*names == NULL)
    return g_steal_pointer (&flags);

  suggester = mg_suggester_new (*names);
  for (guint32 id = 0; id < n_ids; id++)
    if (get_name (trace, id) != NULL)
      mg_suggester_offer (suggester, get_name (trace, id));
  mg_suggester_set_error (suggester, error, complaint);
  return NULL;
}

static const MgOperator *
choose_operator (const MgSelection *self)
{
  guint kinds = 0;

  for (guint32 t = 0; t < self->trace->n_types; t++)
    if (self->named[t] && self->trace->types[t].n_records > 0)
      kinds |= 1U << self->trace->types[t].kind;
  return mg_operator_get_for_kinds (kinds);
}

static gboolean
resolve_names (MgSelection *self, const MgFilter *filter, GError **error)
{
  const MgTrace *trace = self->trace;

  self->named = match_names (trace, filter->types, trace->n_types, get_type_name,
                             _ ("The trace has no type named “%s”."), error);
  if (self->named == NULL)
    return FALSE;
  if (is_empty (filter->types))
    memset (self->named, TRUE, trace->n_types);

  self->op = filter->op != NULL ? mg_operator_find (filter->op, error) : choose_operator (self);
  if (self->op == NULL)
    return FALSE;

  self->idle = match_names (trace, filter->idle, trace->n_values, get_state_value_name,
                            _ ("The trace has no state named “%s”."), error);
  if (self->idle == NULL)
    return FALSE;

  self->containers = mg_producer_set_match (filter->producers, trace, error);
  return self->containers != NULL;
}

/* @containers, or all of them when it is NULL, decide between types that are not named. */
static void
choose_types (MgSelection *self, const MgFilter *filter, const guint8 *containers)
{
  const MgTrace *trace = self->trace;

  memset (self->types, FALSE, trace->n_types);
  if (is_empty (filter->types) && self->op->kinds == 1U << MG_KIND_STATE)
    mg_state_types_choose (trace, containers, self->types);
  else if (is_empty (filter->types) && self->op->kinds == 1U << MG_KIND_VARIABLE)
    mg_variables_choose (trace, containers, self->types);
  else
    for (guint32 t = 0; t < trace->n_types; t++)
      self->types[t] = self->named[t] && mg_operator_can_use (self->op, &trace->types[t]);
}

static void
find_producers (MgSelection *self)
{
  const MgTrace *trace = self->trace;
  g_autofree guint8 *holds = mg_trace_dup_holders (trace, self->types);

  for (guint32 c = 0; c < trace->n_containers; c++)
    if (holds[c] && self->containers[c])
      self->producers[self->n_producers++] = c;
}

MgSelection *
mg_selection_new_lenient (MgTrace *trace, const MgFilter *filter, GError **error)
{
  g_autoptr (MgSelection) self = g_atomic_rc_box_new0 (MgSelection);

  self->trace = mg_trace_ref (trace);
  if (!resolve_names (self, filter, error))
    return NULL;

  self->types = g_new0 (guint8, trace->n_types + 1);
  self->producers = g_new (guint32, trace->n_containers);

  /* The whole trace decides where it can, so that picking producers does not change the types. */
  choose_types (self, filter, NULL);
  find_producers (self);
  if (self->n_producers == 0)
    {
      choose_types (self, filter, self->containers);
      find_producers (self);
    }
  return g_steal_pointer (&self);
}

static void
set_empty_error (const MgSelection *self, const MgFilter *filter, GError **error)
{
  const char *obstacle = mg_operator_get_obstacle (self->op, self->trace);
  const char *label = _ (self->op->label);

  if (obstacle != NULL)
    /* Translators: the first %s is an operator, and the second a sentence that gives the reason. */
    g_set_error (error, MG_ERROR, MG_ERROR_EMPTY, _ ("“%s” has nothing to measure. %s"), label,
                 obstacle);
  else if (!is_empty (filter->types) && memchr (self->types, TRUE, self->trace->n_types) == NULL)
    g_set_error (error, MG_ERROR, MG_ERROR_EMPTY,
                 _ ("The chosen types have no records that “%s” can measure. "
                    "Choose other types or another operator."),
                 label);
  else
    g_set_error (error, MG_ERROR, MG_ERROR_EMPTY,
                 _ ("The chosen producers have no records that “%s” can measure. "
                    "Choose other producers or another operator."),
                 label);
}

MgSelection *
mg_selection_new (MgTrace *trace, const MgFilter *filter, GError **error)
{
  g_autoptr (MgSelection) self = mg_selection_new_lenient (trace, filter, error);

  if (self == NULL)
    return NULL;
  if (self->n_producers == 0)
    {
      set_empty_error (self, filter, error);
      return NULL;
    }
  self->layout = mg_layout_new (self);
  return g_steal_pointer (&self);
}

MgSelection *
mg_selection_ref (MgSelection *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
selection_clear (gpointer data)
{
  MgSelection *self = data;

  g_clear_pointer (&self->layout, mg_layout_free);
  g_free (self->types);
  g_free (self->named);
  g_free (self->idle);
  g_free (self->containers);
  g_free (self->producers);
  mg_trace_unref (self->trace);
}

void
mg_selection_unref (MgSelection *self)
{
  g_atomic_rc_box_release_full (self, selection_clear);
}

GStrv
mg_selection_dup_type_names (const MgSelection *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint32 t = 0; t < self->trace->n_types; t++)
    if (self->types[t] && g_hash_table_add (seen, (char *) self->trace->types[t].name))
      g_strv_builder_add (names, self->trace->types[t].name);
  return g_strv_builder_end (names);
}

static gboolean
suggests_waiting (const char *name)
{
  static const char *const words[] = {
    "idle",   "wait",   "sleep",   "blocked",  "barrier", "recv", "receive",    "bcast",
    "reduce", "gather", "scatter", "alltoall", "suspend", "join", "synchroniz",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strcasestr (name, words[i]) != NULL)
      return TRUE;
  return FALSE;
}

static int
compare_by_records (gconstpointer a, gconstpointer b)
{
  guint64 a_records = (*(const MgValue *const *) a)->n_records;
  guint64 b_records = (*(const MgValue *const *) b)->n_records;

  return (a_records < b_records) - (a_records > b_records);
}

GStrv
mg_selection_dup_likely_idle (const MgSelection *self)
{
  const MgTrace *trace = self->trace;
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint32 v = 0; v < trace->n_values; v++)
    {
      MgValue *value = &trace->values[v];

      if (value->n_records > 0 && self->types[value->type] &&
          get_state_value_name (trace, v) != NULL && suggests_waiting (value->name))
        g_ptr_array_add (values, value);
    }

  g_ptr_array_sort (values, compare_by_records);
  for (guint i = 0; i < values->len && g_hash_table_size (seen) < MAX_LIKELY_IDLE; i++)
    {
      const MgValue *value = values->pdata[i];

      if (g_hash_table_add (seen, (char *) value->name))
        g_strv_builder_add (names, value->name);
    }
  return g_strv_builder_end (names);
}

gboolean
mg_selection_lacks_idle (const MgSelection *self)
{
  return self->op->uses_idle && !self->op->by_value &&
         memchr (self->idle, TRUE, self->trace->n_values) == NULL;
}
