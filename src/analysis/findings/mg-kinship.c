/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-kinship.h"

/* Each producer is compared with a few specimens, not with every other. */
#define MAX_SPECIMENS 32

/* Shares of a producer's amount that lie in values which another has too. */
#define SOME 0.3
#define MUCH 0.6
#define NEARLY_ALL 0.9

typedef struct
{
  double *amounts; /* of each value */
  double total;
  guint family; /* the index of a specimen */
} Specimen;

typedef struct
{
  const MgModel *model;
  double *sums; /* of each series */
  Specimen specimens[MAX_SPECIMENS];
  guint n_specimens;
} Census;

static guint
add_specimen (Census *self, guint32 producer, double total)
{
  const MgModel *model = self->model;
  Specimen specimen = { g_new0 (double, model->n_values), total, self->n_specimens };

  for (gsize s = model->first_series[producer]; s < model->first_series[producer + 1]; s++)
    specimen.amounts[model->series[s].value] += self->sums[s];
  self->specimens[self->n_specimens] = specimen;
  return self->n_specimens++;
}

/* A rank that hangs in a state of its own has little in common with the rest, but they have much in
 * common with it, and are as busy. A thread that hardly runs is no kin to one that does. */
static gboolean
is_kin (const Census *self, guint32 producer, double total, const Specimen *specimen,
        gboolean *is_twin)
{
  const MgModel *model = self->model;
  double own = 0, theirs = 0;

  for (gsize s = model->first_series[producer]; s < model->first_series[producer + 1]; s++)
    if (specimen->amounts[model->series[s].value] > 0)
      {
        own += self->sums[s] / total;
        theirs += specimen->amounts[model->series[s].value] / specimen->total;
      }

  *is_twin |= MIN (own, theirs) >= NEARLY_ALL;
  return MIN (own, theirs) >= MUCH ||
         (MAX (own, theirs) >= SOME &&
          2 * MIN (total, specimen->total) >= MAX (total, specimen->total));
}

static void
join_families (Census *self, guint a, guint b)
{
  guint from = self->specimens[b].family, to = self->specimens[a].family;

  for (guint i = 0; i < self->n_specimens; i++)
    if (self->specimens[i].family == from)
      self->specimens[i].family = to;
}

/* The index of a specimen that @producer is kin to, or MG_NONE. Kin of kin are one family. */
static guint
place_producer (Census *self, guint32 producer)
{
  const MgModel *model = self->model;
  gboolean is_twin = FALSE;
  guint found = MG_NONE, added;
  double total = 0;

  for (gsize s = model->first_series[producer]; s < model->first_series[producer + 1]; s++)
    total += self->sums[s] =
        mg_window_sum ((MgWindow){ 0, model->n_slices }, mg_model_get_cells (model, s));
  if (total == 0)
    return MG_NONE;

  for (guint i = 0; i < self->n_specimens; i++)
    if (is_kin (self, producer, total, &self->specimens[i], &is_twin))
      {
        found = MIN (found, i);
        join_families (self, found, i);
      }
  if (is_twin || self->n_specimens == MAX_SPECIMENS)
    return found;

  added = add_specimen (self, producer, total);
  join_families (self, MIN (found, added), added);
  return added;
}

/* Producers that have nothing, or that came too late to be specimens, join a family that holds most
 * of their type: the lack is then worth telling. */
static void
add_families (Census *self, const GArray *producers, GPtrArray *families)
{
  g_autofree guint *places = g_new0 (guint, producers->len);
  guint sizes[MAX_SPECIMENS] = { 0 };

  for (guint i = 0; i < producers->len; i++)
    places[i] = place_producer (self, g_array_index (producers, guint32, i));
  for (guint i = 0; i < producers->len; i++)
    if (places[i] != MG_NONE)
      sizes[places[i] = self->specimens[places[i]].family]++;

  for (guint family = 0; family < self->n_specimens; family++)
    {
      g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint32));

      for (guint i = 0; i < producers->len; i++)
        if (places[i] == family || (places[i] == MG_NONE && 2 * sizes[family] > producers->len))
          g_array_append_val (members, g_array_index (producers, guint32, i));
      if (members->len > 1)
        g_ptr_array_add (families, mg_peers_new (self->model, members));
      g_free (self->specimens[family].amounts);
    }
  self->n_specimens = 0;
}

GPtrArray *
mg_kinship_find_families (const MgModel *model)
{
  const MgSelection *selection = model->selection;
  g_autoptr (GHashTable) by_type = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree double *sums = g_new0 (double, model->n_series);
  GPtrArray *families = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_peers_free);
  Census census = { model, sums };

  for (guint32 p = 0; p < selection->n_producers; p++)
    {
      const char *type = selection->trace->containers[selection->producers[p]].type_name;
      GArray *list = g_hash_table_lookup (by_type, type);

      if (list == NULL)
        {
          list = g_array_new (FALSE, FALSE, sizeof (guint32));
          g_hash_table_insert (by_type, (gpointer) type, list);
          g_ptr_array_add (lists, list);
        }
      g_array_append_val (list, p);
    }

  for (guint i = 0; i < lists->len; i++)
    add_families (&census, lists->pdata[i], families);
  return families;
}
