/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-hash.h"

/* A flat hash table for look-ups made once a record, where GHashTable's indirect calls and
 * allocations would cost more than the rest of the work. All zeros is an empty table. */

typedef struct
{
  guint64 key[2];
  gpointer pointer;
  guint32 numbers[2];
} MgTableEntry;

typedef struct
{
  MgTableEntry *entries;
  guint8 *used;
  gsize mask;
  gsize n_entries;
} MgTable;

static inline MgTableEntry *
mg_table_find (const MgTable *self, guint64 a, guint64 b)
{
  if (self->n_entries == 0)
    return NULL;

  for (gsize i = mg_hash_mix (a, b) & self->mask; self->used[i]; i = (i + 1) & self->mask)
    if (self->entries[i].key[0] == a && self->entries[i].key[1] == b)
      return &self->entries[i];
  return NULL;
}

/* Unless it is inlined first, gcc drops a call that only prefetches. */
G_ALWAYS_INLINE static inline void
mg_table_prefetch (const MgTable *self, guint64 a, guint64 b)
{
  gsize home = mg_hash_mix (a, b) & self->mask;

  __builtin_prefetch (&self->used[home]);
  __builtin_prefetch (&self->entries[home]);
}

/* The key is not in the table yet. Adding and removing move the other entries. */
MgTableEntry *mg_table_add (MgTable *self, guint64 a, guint64 b);
void mg_table_remove (MgTable *self, MgTableEntry *entry);
void mg_table_clear (MgTable *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgTable, mg_table_clear)
