/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/details/mg-link-sample.h"

#include <math.h>

#include "util/mg-hash.h"

#define MOST_EXAMINED 32768
/* Ten times too many messages get about half of the budget, and a thousand times an eighth. */
#define CROWDING_EXPONENT 0.3

typedef struct
{
  const MgLink *link;
  double lot; /* it is drawn when this is below the chance that each link has */
} Candidate;

typedef struct
{
  const MgQuery *query;
  MgLinkCostFunc get_cost;
  gpointer data;
  GArray *candidates;
  double cost; /* of all that are in view */
  MgLinkSample sample;
} Sampling;

static guint64
scramble (guint64 number, guint64 seed)
{
  return mg_hash_mix (mg_hash_mix (number, seed), number);
}

/* Looks at one link in each stride. It is a random one, since links come rank after rank. */
static void
examine (Sampling *self, const MgType *type, gsize first, gsize end)
{
  gsize stride = 1;

  while ((end - first) / stride > MOST_EXAMINED)
    stride *= 2;
  self->sample.is_estimate |= stride > 1;

  for (gsize block = first / stride; block * stride < end; block++)
    {
      gsize i = block * stride + (scramble (block, 1) & (stride - 1));
      const MgLink *link = &type->links[MIN (i, end)];
      double cost;

      if (i < first || i >= end || MAX (link->start, link->end) < self->query->start ||
          MIN (link->start, link->end) > self->query->end ||
          !mg_query_takes_link (self->query, link) ||
          (cost = self->get_cost (link, self->data)) < 0)
        continue;

      self->sample.n_in_view += stride;
      self->cost += cost * stride;
      if (cost > 0)
        g_array_append_vals (self->candidates,
                             &(Candidate){ link, scramble (i, 2) * 0x1p-64 / stride }, 1);
    }
}

MgLinkSample
mg_link_sample_take (const MgQuery *query, double budget, MgLinkCostFunc get_cost, gpointer data)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  Sampling self = { query, get_cost, data, candidates, .sample.links = g_ptr_array_new () };
  double chance;

  for (guint32 t = 0; t < query->trace->n_types; t++)
    {
      const MgType *type = &query->trace->types[t];
      gsize first, end;

      if (type->kind != MG_KIND_LINK || !query->types[t] || type->n_records == 0)
        continue;
      /* Apart, so that one very long link does not thin those that start within the bounds. */
      first = mg_type_find_link (type, query->start);
      end = mg_type_find_link (type, query->end + 1);
      examine (&self, type, mg_type_find_link (type, query->start - MAX (type->longest_link, 0)),
               first);
      examine (&self, type, first, end);
      examine (&self, type, end,
               mg_type_find_link (type, query->end + 1 - MIN (type->shortest_link, 0)));
    }

  chance = self.cost > budget ? pow (budget / self.cost, 1 + CROWDING_EXPONENT) : INFINITY;
  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, Candidate, i).lot < chance)
      g_ptr_array_add (self.sample.links, (gpointer) g_array_index (candidates, Candidate, i).link);
  return self.sample;
}
