/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-table.h"

#include "util/mg-memory.h"

#define FIRST_CAPACITY 16
/* A sparse table seldom probes twice, which keeps the branch in mg_table_find() predictable. */
#define SLOTS_PER_ENTRY 3

static gsize
get_home (const MgTable *self, const MgTableEntry *entry)
{
  return mg_hash_mix (entry->key[0], entry->key[1]) & self->mask;
}

static MgTableEntry *
place (MgTable *self, const MgTableEntry *entry)
{
  gsize i = get_home (self, entry);

  while (self->used[i])
    i = (i + 1) & self->mask;
  self->used[i] = TRUE;
  self->entries[i] = *entry;
  self->n_entries++;
  return &self->entries[i];
}

static void
grow (MgTable *self)
{
  g_auto (MgTable) old = *self;
  gsize capacity = MAX (FIRST_CAPACITY, 2 * (old.mask + 1));

  *self =
      (MgTable){ g_new (MgTableEntry, capacity), mg_memory_new_table (capacity, 1), capacity - 1 };
  for (gsize i = 0; self->n_entries < old.n_entries; i++)
    if (old.used[i])
      place (self, &old.entries[i]);
}

MgTableEntry *
mg_table_add (MgTable *self, guint64 a, guint64 b)
{
  if (self->n_entries * SLOTS_PER_ENTRY >= self->mask)
    grow (self);
  return place (self, &(MgTableEntry){ .key = { a, b } });
}

void
mg_table_remove (MgTable *self, MgTableEntry *entry)
{
  gsize hole = entry - self->entries;

  /* Entries that had to probe past the hole move back into it. */
  for (gsize i = (hole + 1) & self->mask; self->used[i]; i = (i + 1) & self->mask)
    if (((i - get_home (self, &self->entries[i])) & self->mask) >= ((i - hole) & self->mask))
      {
        self->entries[hole] = self->entries[i];
        hole = i;
      }

  self->used[hole] = FALSE;
  self->n_entries--;
}

void
mg_table_clear (MgTable *self)
{
  g_free (self->entries);
  g_free (self->used);
  *self = (MgTable){ 0 };
}
