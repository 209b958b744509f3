/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A link takes its place when its first end is read, so a trace in time order needs no sorting.
 * While its other end is awaited, that end's time holds the index of the next link with the same
 * key, and the key's entry holds the first and last of that queue and the line of the first. */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

enum
{
  FIRST,
  LAST
};

static MgLinkBuilder *
get_link_builder (MgBuilder *builder, guint32 value)
{
  guint32 type = g_array_index (builder->values, MgValue, value).type;

  return &g_array_index (builder->link_builders, MgLinkBuilder, type);
}

static MgTime *
get_awaited_time (MgLink *link)
{
  return link->from == MG_NONE ? &link->start : &link->end;
}

static void
attach_end (MgLink *link, const MgLinkEnd *end)
{
  if (end->is_start)
    {
      link->start = end->time;
      link->from = end->peer;
      link->value = end->value;
    }
  else
    {
      link->end = end->time;
      link->to = end->peer;
    }
  if (end->fields != 0 && (end->is_start || link->fields == 0))
    link->fields = end->fields;
}

static void
check_direction (MgBuilder *builder, const MgLink *link, guint64 line)
{
  if (link->end < link->start)
    mg_builder_note (builder, MG_REPAIR_BACKWARD_LINK, line, NULL);
}

static guint32
append_link (MgBuilder *builder, MgLinkBuilder *self, const MgLink *link)
{
  if (MG_LENGTH (&self->links, MgLink) >= G_MAXINT)
    mg_builder_fail (builder, _ ("The trace has more links of one type than the limit of %d"),
                     G_MAXINT);
  MG_APPEND (builder->trace->store, &self->links, MgLink) = *link;
  return MG_LENGTH (&self->links, MgLink) - 1;
}

void
mg_builder_add_link_end (MgBuilder *self, const MgLinkEnd *end)
{
  MgLinkBuilder *links = get_link_builder (self, end->value);
  /* 128 bits of hash stand for the container and the key. */
  guint64 a = mg_hash_bytes (end->key, end->key_size, end->container);
  guint64 b = mg_hash_bytes (end->key, end->key_size, ~(guint64) end->container);
  MgTableEntry *queue = mg_table_find (&links->awaited, a, b);
  MgLink *first = queue != NULL ? (MgLink *) links->links.data + queue->numbers[FIRST] : NULL;
  MgLink half = {
    .from = MG_NONE, .to = MG_NONE, .container = end->container, .value = end->value
  };
  guint32 index;

  if (first != NULL && (first->from == MG_NONE) == !!end->is_start)
    {
      if (queue->numbers[FIRST] == queue->numbers[LAST])
        mg_table_remove (&links->awaited, queue);
      else
        queue->numbers[FIRST] = *get_awaited_time (first);
      attach_end (first, end);
      check_direction (self, first, end->line);
      return;
    }

  attach_end (&half, end);
  index = append_link (self, links, &half);
  if (queue != NULL)
    {
      *get_awaited_time ((MgLink *) links->links.data + queue->numbers[LAST]) = index;
    }
  else
    {
      queue = mg_table_add (&links->awaited, a, b);
      queue->numbers[FIRST] = index;
      queue->pointer = GSIZE_TO_POINTER (end->line);
    }
  queue->numbers[LAST] = index;
}

void
mg_builder_add_link (MgBuilder *self, const MgLink *link, guint64 line)
{
  check_direction (self, link, line);
  append_link (self, get_link_builder (self, link->value), link);
}

void
mg_link_builder_coarsen (MgLinkBuilder *self, MgBuilder *builder)
{
  MgLink *links = self->links.data;

  for (gsize i = 0; i < MG_LENGTH (&self->links, MgLink); i++)
    {
      if (links[i].from != MG_NONE)
        links[i].start = mg_builder_coarsen_time (builder, links[i].start);
      if (links[i].to != MG_NONE)
        links[i].end = mg_builder_coarsen_time (builder, links[i].end);
    }
}

static guint64
find_first_awaited_line (const MgTable *awaited)
{
  guint64 line = G_MAXUINT64;

  for (gsize i = 0; awaited->n_entries > 0 && i <= awaited->mask; i++)
    if (awaited->used[i])
      line = MIN (line, GPOINTER_TO_SIZE (awaited->entries[i].pointer));
  return line;
}

void
mg_link_builder_finish (MgLinkBuilder *self, MgBuilder *builder, const guint32 *new_ids,
                        MgType *type)
{
  guint64 unmatched_line = find_first_awaited_line (&self->awaited);
  MgLink *links = self->links.data;
  MgTime first = G_MAXINT64;
  MgTime last = MG_NO_TIME;
  gsize n = 0;

  for (gsize i = 0; i < MG_LENGTH (&self->links, MgLink); i++)
    {
      MgLink link = links[i];

      if (link.from == MG_NONE || link.to == MG_NONE)
        {
          mg_builder_note (builder, MG_REPAIR_UNMATCHED_LINK, unmatched_line, NULL);
          continue;
        }

      link.from = new_ids[link.from];
      link.to = new_ids[link.to];
      link.container = new_ids[link.container];
      type->shortest_link = MIN (n > 0 ? type->shortest_link : G_MAXINT64, link.end - link.start);
      type->longest_link = MAX (n > 0 ? type->longest_link : G_MININT64, link.end - link.start);
      first = MIN (first, MIN (link.start, link.end));
      last = MAX (last, MAX (link.start, link.end));
      builder->trace->values[link.value].n_records++;
      links[n++] = link;
    }

  builder->trace->start = MIN (builder->trace->start, first);
  builder->trace->end = MAX (builder->trace->end, last);
  self->links.size = n * sizeof (MgLink);
  mg_column_sort (&self->links, sizeof (MgLink), NULL);
  type->links = mg_store_keep (builder->trace->store, &self->links);
}

void
mg_link_builder_clear (MgLinkBuilder *self, MgStore *store)
{
  mg_store_discard (store, &self->links);
  mg_table_clear (&self->awaited);
}
