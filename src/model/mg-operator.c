/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-operator.h"

#include <glib/gi18n.h>

#include "model/mg-suggest.h"
#include "model/operators/mg-operators.h"

static const MgOperator *const operators[] = {
  &mg_state_sum_operator,
  &mg_state_sum_normalized_operator,
  &mg_state_sum_type_operator,
  &mg_state_sum_type_pushpop_operator,
  &mg_state_inclusive_operator,
  &mg_state_mean_operator,
  &mg_event_count_operator,
  &mg_variable_operator,
  NULL,
};

const MgOperator *const *
mg_operator_get_all (void)
{
  return operators;
}

const MgOperator *
mg_operator_find (const char *name, GError **error)
{
  g_autoptr (MgSuggester) suggester = mg_suggester_new (name);

  for (gsize i = 0; operators[i] != NULL; i++)
    {
      if (g_str_equal (operators[i]->name, name))
        return operators[i];
      mg_suggester_offer (suggester, operators[i]->name);
    }
  mg_suggester_set_error (suggester, error, _ ("There is no operator named “%s”."));
  return NULL;
}

static guint
get_kinds (const MgTrace *trace)
{
  guint kinds = 0;

  for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
    if (trace->n_records[kind] > 0)
      kinds |= 1U << kind;
  return kinds;
}

const MgOperator *
mg_operator_get_for_kinds (guint kinds)
{
  if (kinds & 1U << MG_KIND_STATE)
    return &mg_state_sum_type_pushpop_operator;
  return kinds & 1U << MG_KIND_VARIABLE ? &mg_variable_operator : &mg_event_count_operator;
}

const MgOperator *
mg_operator_get_default (const MgTrace *trace)
{
  return mg_operator_get_for_kinds (get_kinds (trace));
}

const char *
mg_operator_get_obstacle (const MgOperator *self, const MgTrace *trace)
{
  if (self->kinds & get_kinds (trace))
    return NULL;
  if (self->kinds == 1U << MG_KIND_STATE)
    return _ ("This trace has no states.");
  if (self->kinds == 1U << MG_KIND_VARIABLE)
    return _ ("This trace has no variables.");
  return _ ("This trace has no states, events or links.");
}
