/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-variables.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static const MgResource resources[] = {
  {
      .label = N_ ("Computing"),
      .unit = "flop/s",
      .uses = { "speed_used", "power_used" },
      .capacities = { "speed", "power" },
      .category_prefix = 'p',
  },
  {
      .label = N_ ("Network"),
      /* Translators: bytes a second, which follows a prefix such as k or M. */
      .unit = NC_ ("unit", "B/s"),
      .uses = { "bandwidth_used", "bandwidth_used" },
      .capacities = { "bandwidth", "bandwidth" },
      .category_prefix = 'b',
  },
};

static gboolean
is_either (const char *name, const char *const names[2])
{
  return g_str_equal (name, names[0]) || g_str_equal (name, names[1]);
}

/* SimGrid declares each category for every resource, and never without the capacities. */
static gboolean
is_category (GHashTable *names, const char *name)
{
  g_autofree char *sibling = g_strdup (name);

  for (const MgResource *r = resources; r < resources + G_N_ELEMENTS (resources); r++)
    {
      sibling[0] = r->category_prefix;
      if (!g_hash_table_contains (names, sibling) ||
          !(g_hash_table_contains (names, r->capacities[0]) ||
            g_hash_table_contains (names, r->capacities[1])))
        return FALSE;
    }
  return TRUE;
}

const MgResource **
mg_variables_dup_resources (const MgTrace *trace)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  const MgResource **found = g_new0 (const MgResource *, trace->n_types + 1);

  for (guint32 t = 0; t < trace->n_types; t++)
    if (trace->types[t].kind == MG_KIND_VARIABLE)
      g_hash_table_add (names, (char *) trace->types[t].name);

  for (guint32 t = 0; t < trace->n_types; t++)
    for (const MgResource *r = resources; r < resources + G_N_ELEMENTS (resources); r++)
      {
        const char *name = trace->types[t].name;

        if (trace->types[t].kind == MG_KIND_VARIABLE &&
            (is_either (name, r->uses) ||
             (name[0] == r->category_prefix && is_category (names, name))))
          found[t] = r;
      }
  return found;
}

static gboolean
changes (const MgLane *lane)
{
  for (gsize i = 1; i < lane->n_records; i++)
    if (lane->samples[i].amount != lane->samples[0].amount)
      return TRUE;
  return FALSE;
}

void
mg_variables_choose (const MgTrace *trace, const guint8 *containers, guint8 *types)
{
  enum
  {
    CONSTANT = 1,
    CHANGING,
    CATEGORY,
    WHOLE_USE,
  };
  g_autofree const MgResource **type_resources = mg_variables_dup_resources (trace);
  guint8 best = CONSTANT;

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    {
      const MgResource *resource = type_resources[lane->type];
      guint8 worth;

      if (lane->kind != MG_KIND_VARIABLE || (containers != NULL && !containers[lane->container]))
        continue;
      if (resource != NULL)
        worth = is_either (trace->types[lane->type].name, resource->uses) ? WHOLE_USE : CATEGORY;
      else
        worth = changes (lane) ? CHANGING : CONSTANT;
      types[lane->type] = MAX (types[lane->type], worth);
      best = MAX (best, worth);
    }

  for (guint32 t = 0; t < trace->n_types; t++)
    types[t] = types[t] == best;
}

gsize
mg_variable_find_sample (const MgLane *lane, MgTime time)
{
  return MAX (mg_lane_find (lane, time + 1), 1) - 1;
}

void
mg_variable_add_means (const MgLane *lane, const MgSlicing *slicing, double *positive,
                       double *negative)
{
  const double *edges = slicing->edges;
  guint slice = 0;

  for (gsize i = mg_variable_find_sample (lane, slicing->start);
       i < lane->n_records && lane->samples[i].time < slicing->end; i++)
    {
      double *row = lane->samples[i].amount < 0 ? negative : positive;
      double size = fabs (lane->samples[i].amount);
      double from = MAX (lane->samples[i].time, slicing->start) - slicing->start;
      double to = MIN (mg_variable_get_sample_end (lane, i), slicing->end) - slicing->start;

      while (row != NULL && from < to)
        {
          double until;

          while (edges[slice + 1] <= from)
            slice++;
          until = MIN (to, edges[slice + 1]);
          /* The share comes first, so that a whole slice gets the amount to the last bit. */
          row[slice] += size * ((until - from) / (edges[slice + 1] - edges[slice]));
          from = until;
        }
    }
}

gboolean
mg_resource_measure_capacity (const MgResource *self, const MgTrace *trace, guint32 container,
                              const MgSlicing *slicing, double *cells)
{
  const MgLane *lanes = trace->lanes + trace->containers[container].first_lane;
  gboolean known = FALSE;

  memset (cells, 0, slicing->n_slices * sizeof *cells);
  for (const MgLane *lane = lanes; lane < lanes + trace->containers[container].n_lanes; lane++)
    {
      if (lane->kind != MG_KIND_VARIABLE ||
          !is_either (trace->types[lane->type].name, self->capacities))
        continue;
      mg_variable_add_means (lane, slicing, cells, NULL);
      known = TRUE;
    }
  return known;
}
