/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-outline.h"

#include <fnmatch.h>

typedef enum
{
  PRODUCER = 1 << 0,
  UNFOLDED = 1 << 1,
  FOUND = 1 << 2,
  LEADS_TO_FOUND = 1 << 3,
} Flag;

struct _MgOutline
{
  MgTrace *trace;
  gboolean searching;
  guint8 *flags;
  guint8 *chosen;
  /* Running counts over the containers, so that a subtree's is a difference. */
  guint32 *producers_before;
  guint32 *chosen_before;
  guint32 *rows;
  guint n_rows;
};

MgOutline *
mg_outline_new (MgTrace *trace)
{
  MgOutline *self = g_new0 (MgOutline, 1);
  gsize n = trace->n_containers;

  self->trace = mg_trace_ref (trace);
  self->flags = g_new0 (guint8, n);
  self->chosen = g_new0 (guint8, n);
  self->producers_before = g_new0 (guint32, n + 1);
  self->chosen_before = g_new0 (guint32, n + 1);
  self->rows = g_new (guint32, n);
  return self;
}

void
mg_outline_free (MgOutline *self)
{
  mg_trace_unref (self->trace);
  g_free (self->flags);
  g_free (self->chosen);
  g_free (self->producers_before);
  g_free (self->chosen_before);
  g_free (self->rows);
  g_free (self);
}

static guint32
count_below (const MgOutline *self, const guint32 *before, guint32 container)
{
  return before[self->trace->containers[container].subtree_end] - before[container];
}

static void
count (MgOutline *self)
{
  for (guint32 c = 0; c < self->trace->n_containers; c++)
    {
      gboolean is_producer = (self->flags[c] & PRODUCER) != 0;

      self->producers_before[c + 1] = self->producers_before[c] + is_producer;
      self->chosen_before[c + 1] = self->chosen_before[c] + (is_producer && self->chosen[c]);
    }
}

static gboolean
is_expanded (const MgOutline *self, guint32 container)
{
  return (self->flags[container] & (UNFOLDED | LEADS_TO_FOUND)) != 0;
}

static void
list_rows (MgOutline *self)
{
  guint32 found_until = self->searching ? 0 : self->trace->n_containers;
  guint32 c = self->flags[0] & PRODUCER ? 0 : 1;

  self->n_rows = 0;
  while (c < self->trace->n_containers)
    {
      guint32 end = self->trace->containers[c].subtree_end;
      gboolean listed;

      if (self->flags[c] & FOUND)
        found_until = MAX (found_until, end);
      listed = count_below (self, self->producers_before, c) > 0 &&
               (c < found_until || self->flags[c] & LEADS_TO_FOUND);
      if (listed)
        self->rows[self->n_rows++] = c;
      c = listed && is_expanded (self, c) ? c + 1 : end;
    }
}

void
mg_outline_set_producers (MgOutline *self, const guint32 *producers, guint n_producers,
                          const guint8 *chosen)
{
  guint32 n = self->trace->n_containers;
  guint32 n_before = self->producers_before[n];

  for (guint32 c = 0; c < n; c++)
    self->flags[c] &= ~PRODUCER;
  for (guint i = 0; i < n_producers; i++)
    self->flags[producers[i]] |= PRODUCER;
  memcpy (self->chosen, chosen, n);
  count (self);

  /* A single row that holds everything offers no choice, so it starts unfolded. */
  for (guint32 c = 0; c < n && n_producers != n_before; c++)
    if (count_below (self, self->producers_before, c) == n_producers)
      self->flags[c] |= UNFOLDED;
  list_rows (self);
}

void
mg_outline_search (MgOutline *self, const char *query)
{
  gboolean is_glob = strpbrk (query, "*?[") != NULL;

  self->searching = *query != '\0';
  for (guint32 c = 0; c < self->trace->n_containers; c++)
    self->flags[c] &= ~(FOUND | LEADS_TO_FOUND);

  for (guint32 c = self->trace->n_containers - 1; c > 0 && self->searching; c--)
    {
      const MgContainer *container = &self->trace->containers[c];

      if (count_below (self, self->producers_before, c) > 0 &&
          (strcasestr (container->name, query) != NULL ||
           (is_glob && fnmatch (query, container->name, FNM_CASEFOLD) == 0)))
        self->flags[c] |= FOUND;
      if (self->flags[c] & (FOUND | LEADS_TO_FOUND))
        self->flags[container->parent] |= LEADS_TO_FOUND;
    }
  list_rows (self);
}

void
mg_outline_expand (MgOutline *self, guint position, gboolean expanded)
{
  guint8 *flags = &self->flags[self->rows[position]];

  *flags = expanded ? *flags | UNFOLDED : *flags & ~UNFOLDED;
  list_rows (self);
}

const MgTrace *
mg_outline_get_trace (const MgOutline *self)
{
  return self->trace;
}

guint
mg_outline_get_n_rows (const MgOutline *self)
{
  return self->n_rows;
}

static MgOutlineRow
describe (const MgOutline *self, guint32 container)
{
  guint32 depth = self->trace->containers[container].depth;
  guint32 n_producers = count_below (self, self->producers_before, container);

  return (MgOutlineRow){
    .container = container,
    .indent = depth > 0 && !(self->flags[0] & PRODUCER) ? depth - 1 : depth,
    .n_producers = n_producers,
    .n_chosen = count_below (self, self->chosen_before, container),
    .has_children = n_producers > (self->flags[container] & PRODUCER ? 1 : 0),
    .expanded = is_expanded (self, container),
  };
}

MgOutlineRow
mg_outline_get_row (const MgOutline *self, guint position)
{
  return describe (self, self->rows[position]);
}

MgOutlineRow
mg_outline_get_root (const MgOutline *self)
{
  return describe (self, 0);
}

/* Returns the container after the subtree. */
static guint32
choose_subtree (MgOutline *self, guint32 container, gboolean chosen)
{
  guint32 end = self->trace->containers[container].subtree_end;

  memset (self->chosen + container, chosen != FALSE, end - container);
  return end;
}

void
mg_outline_choose_rows (MgOutline *self, const guint *positions, guint n_positions, gboolean chosen)
{
  for (guint i = 0; i < n_positions; i++)
    choose_subtree (self, self->rows[positions[i]], chosen);
  count (self);
}

void
mg_outline_choose_found (MgOutline *self, gboolean chosen)
{
  for (guint32 c = 0; c < self->trace->n_containers;)
    c = !self->searching || self->flags[c] & FOUND ? choose_subtree (self, c, chosen) : c + 1;
  count (self);
}

void
mg_outline_choose_all (MgOutline *self, gboolean chosen)
{
  choose_subtree (self, 0, chosen);
  count (self);
}

const guint8 *
mg_outline_get_chosen (const MgOutline *self)
{
  return self->chosen;
}
