/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/details/mg-traffic.h"

#include <math.h>
#include <string.h>

#include "util/mg-parallel.h"

/* Each has a matrix of its own. */
#define MOST_WORKERS 8
/* A level with so few parties is passed over for runs of the next one, unless it is asked for. */
#define FEW_PARTIES 4

typedef struct
{
  const MgTrace *trace;
  MgTraffic *traffic;
  int *takes_part; /* a flag for each container */
  MgFlow *flows;   /* a matrix for each worker */
} Counting;

static void
mark_batch (const MgInstance *instances, guint n_instances, guint worker, gpointer data)
{
  const Counting *job = data;

  for (guint i = 0; i < n_instances; i++)
    {
      const MgLink *link = mg_instance_get_link (&instances[i], job->trace);

      if (link != NULL && !g_atomic_int_get (&job->takes_part[link->from]))
        g_atomic_int_set (&job->takes_part[link->from], TRUE);
      if (link != NULL && !g_atomic_int_get (&job->takes_part[link->to]))
        g_atomic_int_set (&job->takes_part[link->to], TRUE);
    }
}

static void
merge (MgFlow *self, const MgFlow *other)
{
  self->n_messages += other->n_messages;
  self->n_sized += other->n_sized;
  self->bytes += other->bytes;
  self->ticks += other->ticks;
}

static void
count_batch (const MgInstance *instances, guint n_instances, guint worker, gpointer data)
{
  const Counting *job = data;
  const guint32 *party_of = job->traffic->party_of;
  gsize n = job->traffic->n_parties;

  for (guint i = 0; i < n_instances; i++)
    {
      const MgLink *link = mg_instance_get_link (&instances[i], job->trace);
      const char *size;
      gboolean is_sized;
      double bytes = 0;

      if (link == NULL)
        continue;
      size = mg_trace_find_field (job->trace, link->fields, MG_FIELD_SIZE);
      is_sized = size != NULL && mg_decimal_parse_double (size, strlen (size), &bytes) &&
                 isfinite (bytes) && bytes >= 0;
      merge (&job->flows[(worker * n + party_of[link->from]) * n + party_of[link->to]],
             &(MgFlow){ 1, is_sized, is_sized ? bytes : 0, MAX (link->end - link->start, 0) });
    }
}

/* A rank that is silent for a while keeps its row, so that the diagonals stay straight. */
static GArray *
dup_members (const MgQuery *query, const int *takes_part)
{
  const MgTrace *trace = query->trace;
  g_autoptr (GHashTable) types = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *members = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 c = 0; c < trace->n_containers; c++)
    if (takes_part[c])
      g_hash_table_add (types, (gpointer) trace->containers[c].type_name);
  for (guint32 c = 0; c < trace->n_containers; c++)
    if (takes_part[c] || (c > 0 && query->containers[c] &&
                          g_hash_table_contains (types, trace->containers[c].type_name)))
      g_array_append_val (members, c);
  return members;
}

/* The depth of the deepest container that holds both; @a is before @b. */
static guint32
find_shared_depth (const MgTrace *trace, guint32 a, guint32 b)
{
  while (trace->containers[a].subtree_end <= b)
    a = trace->containers[a].parent;
  return trace->containers[a].depth;
}

/* Two neighbours are in different parties when the tree is cut below their shared depth. Sets the
 * level, and returns its depth and its number of parties. */
static guint32
choose_depth (MgTraffic *self, const guint32 *shared, guint n_members, guint level, guint most,
              guint *n_parties)
{
  g_autofree guint *n_splits = NULL;
  guint32 deepest = 0;
  guint32 chosen = 0;
  guint count = 1;

  for (guint i = 1; i < n_members; i++)
    deepest = MAX (deepest, shared[i]);
  n_splits = g_new0 (guint, deepest + 1);
  for (guint i = 1; i < n_members; i++)
    n_splits[shared[i]]++;

  *n_parties = 1;
  for (guint32 depth = 0; depth <= deepest; depth++)
    if (n_splits[depth] > 0)
      {
        count += n_splits[depth];
        self->n_levels++;
        if (level > 0 ? self->n_levels <= level : count <= most || *n_parties <= FEW_PARTIES)
          {
            self->level = self->n_levels;
            chosen = depth + 1;
            *n_parties = count;
          }
      }
  return *n_parties > 1 ? chosen : G_MAXUINT32;
}

static void
form_parties (MgTraffic *self, const MgTrace *trace, GArray *members, guint level, guint most)
{
  const guint32 *ids = (const guint32 *) members->data;
  g_autofree guint32 *shared = g_new0 (guint32, members->len);
  guint n_groups, run = 1, group = 0;
  guint32 depth;

  for (guint i = 1; i < members->len; i++)
    shared[i] = find_shared_depth (trace, ids[i - 1], ids[i]);
  depth = choose_depth (self, shared, members->len, level, most, &n_groups);
  while ((n_groups + run - 1) / run > most)
    run *= 2;

  self->n_parties = (n_groups + run - 1) / run;
  self->parties = g_new0 (MgParty, self->n_parties);
  for (guint i = 0; i < members->len; i++)
    {
      guint32 named = ids[i];
      gboolean is_alone =
          (i == 0 || shared[i] < depth) && (i + 1 == members->len || shared[i + 1] < depth);
      MgParty *party;

      while (!is_alone && trace->containers[named].depth > depth)
        named = trace->containers[named].parent;
      group += i > 0 && shared[i] < depth;
      self->party_of[ids[i]] = group / run;
      party = &self->parties[group / run];
      if (party->n_producers++ == 0)
        party->first = named;
      party->last = named;
    }
}

MgTraffic *
mg_traffic_new (const MgQuery *query, guint level, guint most, MgProgress *progress, GError **error)
{
  const MgTrace *trace = query->trace;
  guint n_workers = MIN (mg_parallel_get_n_threads (), MOST_WORKERS);
  g_autoptr (MgTraffic) self = g_new0 (MgTraffic, 1);
  g_autofree int *takes_part = g_new0 (int, trace->n_containers);
  g_autoptr (GArray) members = NULL;
  Counting job = { trace, self, takes_part };
  gsize n_cells;

  self->party_of =
      memset (g_new (guint32, trace->n_containers), 0xFF, trace->n_containers * sizeof (guint32));
  if (!mg_query_visit (query, n_workers, mark_batch, &job, progress, error))
    return NULL;
  members = dup_members (query, takes_part);
  if (members->len == 0)
    return g_steal_pointer (&self);

  form_parties (self, trace, members, level, MAX (most, 1));
  n_cells = (gsize) self->n_parties * self->n_parties;
  self->flows = job.flows = g_new0 (MgFlow, n_cells * n_workers);
  if (!mg_query_visit (query, n_workers, count_batch, &job, progress, error))
    return NULL;

  for (gsize i = 0; i < n_cells; i++)
    {
      for (gsize worker = 1; worker < n_workers; worker++)
        merge (&self->flows[i], &self->flows[worker * n_cells + i]);
      merge (&self->total, &self->flows[i]);
    }
  return g_steal_pointer (&self);
}

void
mg_traffic_free (MgTraffic *self)
{
  g_free (self->parties);
  g_free (self->party_of);
  g_free (self->flows);
  g_free (self);
}
