/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-tree-draft.h"

#define MAX_CHILDREN 16
/* A power of two, since the cores of a host and the hosts of a rack usually are. */
#define BUNDLE_SIZE 8

typedef struct
{
  const char *name;
  const char *first_name; /* of the ends of a bundle; for other nodes, the name */
  const char *last_name;
  guint32 container;
  guint32 producer; /* MG_NONE for an inner node */
  guint32 first_child;
  guint32 last_child;
  guint32 next_sibling;
  guint32 n_children;
} Node;

struct _MgTreeDraft
{
  MgSelection *selection;
  GArray *nodes;
  GStringChunk *names;
};

static Node *
get_node (const MgTreeDraft *self, guint32 node)
{
  return &g_array_index (self->nodes, Node, node);
}

static void
adopt (MgTreeDraft *self, guint32 parent, guint32 child)
{
  Node *node = get_node (self, parent);

  if (node->n_children++ == 0)
    node->first_child = child;
  else
    get_node (self, node->last_child)->next_sibling = child;
  node->last_child = child;
  get_node (self, child)->next_sibling = MG_NONE;
}

static guint32
add_node (MgTreeDraft *self, guint32 parent, const char *name, guint32 container, guint32 producer)
{
  Node node = { name, name, name, container, producer, MG_NONE, MG_NONE, MG_NONE };

  g_array_append_val (self->nodes, node);
  if (parent != MG_NONE)
    adopt (self, parent, self->nodes->len - 1);
  return self->nodes->len - 1;
}

MgTreeDraft *
mg_tree_draft_new (MgSelection *selection)
{
  MgTreeDraft *self = g_new0 (MgTreeDraft, 1);

  self->selection = selection;
  self->nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  self->names = g_string_chunk_new (4096);
  add_node (self, MG_NONE, selection->trace->containers[0].name, 0, MG_NONE);
  return self;
}

void
mg_tree_draft_free (MgTreeDraft *self)
{
  g_array_unref (self->nodes);
  g_clear_pointer (&self->names, g_string_chunk_free);
  g_free (self);
}

guint32
mg_tree_draft_add_group (MgTreeDraft *self, guint32 parent, const char *name)
{
  return add_node (self, parent, g_string_chunk_insert (self->names, name), MG_NONE, MG_NONE);
}

void
mg_tree_draft_add_producer (MgTreeDraft *self, guint32 parent, guint32 producer)
{
  guint32 container = self->selection->producers[producer];

  add_node (self, parent, self->selection->trace->containers[container].name, container, producer);
}

void
mg_tree_draft_follow_trace (MgTreeDraft *self)
{
  const MgSelection *selection = self->selection;
  const MgTrace *trace = selection->trace;
  g_autofree guint32 *nodes = g_new0 (guint32, trace->n_containers);

  /* @next is the first producer at or after container c, which is the order of both. */
  for (guint32 c = 0, next = 0; next < selection->n_producers; c++)
    {
      const MgContainer *container = &trace->containers[c];
      gboolean is_producer = selection->producers[next] == c;
      guint32 after = next + is_producer;
      gboolean is_inner = c == 0 || (after < selection->n_producers &&
                                     selection->producers[after] < container->subtree_end);

      if (is_inner && c > 0)
        nodes[c] = add_node (self, nodes[container->parent], container->name, c, MG_NONE);
      if (is_producer)
        mg_tree_draft_add_producer (self, nodes[is_inner ? c : container->parent], next++);
    }
}

static void
name_bundle (MgTreeDraft *self, guint32 bundle)
{
  Node *node = get_node (self, bundle);
  g_autofree char *name = NULL;

  node->first_name = get_node (self, node->first_child)->first_name;
  node->last_name = get_node (self, node->last_child)->last_name;
  name = g_strconcat (node->first_name, "…", node->last_name, NULL);
  node->name = g_string_chunk_insert (self->names, name);
}

static void
bundle_children (MgTreeDraft *self, guint32 parent)
{
  guint32 child = get_node (self, parent)->first_child;

  get_node (self, parent)->n_children = 0;
  while (child != MG_NONE)
    {
      guint32 bundle;

      if (get_node (self, child)->next_sibling == MG_NONE)
        {
          adopt (self, parent, child);
          return;
        }

      bundle = add_node (self, parent, NULL, MG_NONE, MG_NONE);
      for (guint i = 0; i < BUNDLE_SIZE && child != MG_NONE; i++)
        {
          guint32 next = get_node (self, child)->next_sibling;

          adopt (self, bundle, child);
          child = next;
        }
      name_bundle (self, bundle);
    }
}

void
mg_tree_draft_bundle (MgTreeDraft *self)
{
  for (guint32 node = 0; node < self->nodes->len; node++)
    while (get_node (self, node)->n_children > MAX_CHILDREN)
      bundle_children (self, node);
}

MgProducerTree *
mg_tree_draft_finish (MgTreeDraft *self)
{
  MgProducerTree *tree = g_atomic_rc_box_new0 (MgProducerTree);
  g_autofree guint32 *drafted = g_new (guint32, self->nodes->len);
  guint32 parent = MG_NONE;

  tree->selection = mg_selection_ref (self->selection);
  tree->names = g_steal_pointer (&self->names);
  tree->nodes = g_new (MgProducerNode, self->nodes->len);
  tree->rows = g_new (guint32, self->selection->n_producers);

  for (guint32 next = 0; next != MG_NONE;)
    {
      const Node *node = get_node (self, next);
      guint32 depth = parent != MG_NONE ? tree->nodes[parent].depth + 1 : 0;

      drafted[tree->n_nodes] = next;
      tree->nodes[tree->n_nodes] =
          (MgProducerNode){ node->name, node->container, parent, 0, depth, tree->n_rows };
      tree->max_depth = MAX (tree->max_depth, depth);
      if (node->producer != MG_NONE)
        tree->rows[tree->n_rows++] = node->producer;

      /* Go down if there is a child; if not, close nodes until one has a further sibling. */
      parent = tree->n_nodes++;
      for (next = node->first_child; next == MG_NONE && parent != MG_NONE;)
        {
          MgProducerNode *closed = &tree->nodes[parent];

          closed->subtree_end = tree->n_nodes;
          closed->n_rows = tree->n_rows - closed->first_row;
          next = get_node (self, drafted[parent])->next_sibling;
          parent = closed->parent;
        }
    }
  return tree;
}
