/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-table.h"

/* Looks up text in an MgTable, where 128 bits of hash stand for a name within a @scope. Adds the
 * name if it is new; both numbers of its entry are then G_MAXUINT32. */
static inline MgTableEntry *
mg_names_get (MgTable *table, guint64 scope, const char *name, gsize length)
{
  guint64 a = mg_hash_bytes (name, length, scope);
  guint64 b = mg_hash_bytes (name, length, ~scope);
  MgTableEntry *entry = mg_table_find (table, a, b);

  if (G_UNLIKELY (entry == NULL))
    {
      entry = mg_table_add (table, a, b);
      entry->numbers[0] = entry->numbers[1] = G_MAXUINT32;
    }
  return entry;
}
