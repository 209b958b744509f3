/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-namesakes.h"

/* Flags the types whose name another type has too. */
static guint8 *
find_repeated_types (const MgTrace *trace)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint8 *repeated = g_new0 (guint8, trace->n_types + 1);

  for (guint32 t = 0; t < trace->n_types; t++)
    {
      const MgType *earlier = g_hash_table_lookup (seen, trace->types[t].name);

      if (earlier != NULL)
        repeated[t] = repeated[earlier - trace->types] = TRUE;
      else
        g_hash_table_insert (seen, (char *) trace->types[t].name, &trace->types[t]);
    }
  return repeated;
}

guint32 *
mg_trace_dup_first_namesakes (const MgTrace *trace)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint8 *repeated = find_repeated_types (trace);
  guint32 *firsts = g_new (guint32, trace->n_values + 1);

  for (guint32 v = 0; v < trace->n_values; v++)
    {
      MgValue *value = &trace->values[v];
      const MgType *type = &trace->types[value->type];
      g_autofree char *key = NULL;
      const MgValue *earlier;

      firsts[v] = v;
      if (!repeated[value->type] || value->n_records == 0)
        continue;

      key = g_strdup_printf ("%d\n%s\n%s", type->kind, type->name, value->name);
      earlier = g_hash_table_lookup (seen, key);
      if (earlier != NULL)
        firsts[v] = earlier - trace->values;
      else
        g_hash_table_insert (seen, g_steal_pointer (&key), value);
    }
  return firsts;
}
