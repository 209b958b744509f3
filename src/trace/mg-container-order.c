/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

#include "util/mg-text.h"

static int
compare_siblings (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgContainer *x = (const MgContainer *) data + *(const guint32 *) a;
  const MgContainer *y = (const MgContainer *) data + *(const guint32 *) b;

  if (x->parent != y->parent)
    return x->parent < y->parent ? -1 : 1;
  return mg_text_compare_natural (x->name, y->name);
}

/* Threads the containers into lists of children, in natural order. */
static void
link_siblings (MgContainer *given, guint32 n, guint32 *first_child, guint32 *next_sibling)
{
  g_autofree guint32 *order = g_new (guint32, n);

  for (guint32 i = 0; i < n; i++)
    order[i] = i;
  g_qsort_with_data (order + 1, n - 1, sizeof *order, compare_siblings, given);

  for (guint32 i = 1; i < n; i++)
    {
      MgContainer *container = &given[order[i]];
      const MgContainer *previous = &given[order[i - 1]];

      if (container->parent != previous->parent)
        {
          first_child[container->parent] = order[i];
          continue;
        }
      next_sibling[order[i - 1]] = order[i];
      if (strcmp (container->name, previous->name) == 0)
        container->namesakes = previous->namesakes + 1;
    }
}

guint32 *
mg_container_order_apply (MgBuilder *builder)
{
  MgContainer *given = (MgContainer *) builder->containers->data;
  guint32 n = builder->containers->len;
  /* The root is nobody's child or sibling, so its id ends the lists. */
  g_autofree guint32 *first_child = g_new0 (guint32, n);
  g_autofree guint32 *next_sibling = g_new0 (guint32, n);
  guint32 *new_ids = g_new0 (guint32, n);
  MgContainer *ordered = builder->trace->containers = g_new (MgContainer, n);
  guint32 n_ordered = 1;

  link_siblings (given, n, first_child, next_sibling);
  ordered[MG_ROOT] = given[MG_ROOT];

  for (guint32 old = first_child[MG_ROOT]; old != MG_ROOT;)
    {
      MgContainer *container = &ordered[n_ordered];

      new_ids[old] = n_ordered++;
      *container = given[old];
      container->parent = new_ids[container->parent];
      container->depth = ordered[container->parent].depth + 1;
      if (container->depth > MG_MAX_TREE_DEPTH)
        mg_builder_fail (builder, _ ("Containers nest deeper than the limit of %d"),
                         MG_MAX_TREE_DEPTH);

      if (first_child[old] != MG_ROOT)
        {
          old = first_child[old];
          continue;
        }
      for (; old != MG_ROOT; old = given[old].parent)
        {
          ordered[new_ids[old]].subtree_end = n_ordered;
          if (next_sibling[old] != MG_ROOT)
            break;
        }
      old = next_sibling[old];
    }

  ordered[MG_ROOT].subtree_end = builder->trace->n_containers = n_ordered;
  if (n_ordered < n)
    mg_builder_fail (builder, _ ("A container is said to lie inside itself"));
  return new_ids;
}
