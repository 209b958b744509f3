/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-state-types.h"

#include <string.h>

typedef struct
{
  const MgTrace *trace;
  guint32 *first_lanes; /* for each type, the head of a list of its lanes */
  guint32 *next_lanes;
  guint8 *covered; /* for each container: it or an ancestor has a chosen type */
  guint8 *above;   /* it or a descendant has one */
} Chooser;

static int
compare_by_states (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgType *types = data;
  guint64 a_states = types[*(const guint32 *) a].n_records;
  guint64 b_states = types[*(const guint32 *) b].n_records;

  return (a_states < b_states) - (a_states > b_states);
}

static gboolean
meets_chosen (const Chooser *self, guint32 type)
{
  for (guint32 l = self->first_lanes[type]; l != MG_NONE; l = self->next_lanes[l])
    {
      guint32 container = self->trace->lanes[l].container;

      if (self->covered[container] || self->above[container])
        return TRUE;
    }
  return FALSE;
}

static void
choose (Chooser *self, guint32 type)
{
  const MgContainer *containers = self->trace->containers;

  for (guint32 l = self->first_lanes[type]; l != MG_NONE; l = self->next_lanes[l])
    {
      guint32 c = self->trace->lanes[l].container;

      if (!self->covered[c])
        memset (self->covered + c, TRUE, containers[c].subtree_end - c);
      for (; c != MG_NONE && !self->above[c]; c = containers[c].parent)
        self->above[c] = TRUE;
    }
}

void
mg_state_types_choose (const MgTrace *trace, const guint8 *containers, guint8 *types)
{
  g_autofree guint32 *order = g_new (guint32, trace->n_types);
  g_autofree guint32 *first_lanes = g_new (guint32, trace->n_types);
  g_autofree guint32 *next_lanes = g_new (guint32, trace->n_lanes);
  g_autofree guint8 *covered = g_new0 (guint8, trace->n_containers);
  g_autofree guint8 *above = g_new0 (guint8, trace->n_containers);
  Chooser chooser = { trace, first_lanes, next_lanes, covered, above };

  for (guint32 t = 0; t < trace->n_types; t++)
    {
      order[t] = t;
      first_lanes[t] = MG_NONE;
    }
  for (guint32 l = trace->n_lanes; l-- > 0;)
    {
      const MgLane *lane = &trace->lanes[l];

      if (lane->kind == MG_KIND_STATE && (containers == NULL || containers[lane->container]))
        {
          next_lanes[l] = first_lanes[lane->type];
          first_lanes[lane->type] = l;
        }
    }

  g_qsort_with_data (order, trace->n_types, sizeof *order, compare_by_states, trace->types);
  for (guint32 i = 0; i < trace->n_types; i++)
    {
      types[order[i]] = first_lanes[order[i]] != MG_NONE && !meets_chosen (&chooser, order[i]);
      if (types[order[i]])
        choose (&chooser, order[i]);
    }
}
