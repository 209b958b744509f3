/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-producer-tree.h"

#include <glib/gi18n.h>

#include "model/mg-tree-draft.h"
#include "util/mg-error.h"

gboolean
mg_group_is_file (const char *group)
{
  static const char *const names[] = { MG_GROUP_TRACE, MG_GROUP_AUTO, MG_GROUP_SIMILARITY, NULL };

  return group != NULL && !g_strv_contains (names, group);
}

MgProducerTree *
mg_producer_tree_new (const MgModel *model, const char *group, MgProgress *progress, GError **error)
{
  g_autoptr (MgTreeDraft) draft = mg_tree_draft_new (model->selection);
  gboolean arranged = TRUE;

  if (mg_group_is_file (group) && !g_file_test (group, G_FILE_TEST_EXISTS))
    {
      g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                   _ ("%s: there is no such file of groups. The other ways to group are trace, "
                      "auto and similarity."),
                   group);
      return NULL;
    }

  if (mg_group_is_file (group))
    arranged = mg_tree_draft_follow_file (draft, model->selection, group, error);
  else if (g_strcmp0 (group, MG_GROUP_SIMILARITY) == 0)
    arranged = mg_tree_draft_cluster (draft, model, progress, error);
  else
    mg_tree_draft_follow_trace (draft);
  if (!arranged)
    return NULL;

  if (g_strcmp0 (group, MG_GROUP_TRACE) != 0)
    mg_tree_draft_bundle (draft);
  return mg_tree_draft_finish (draft);
}

MgProducerTree *
mg_producer_tree_new_folded (MgProducerTree *tree, guint depth)
{
  MgProducerTree *self;
  g_autofree guint32 *places = NULL;

  if (depth >= tree->max_depth)
    return mg_producer_tree_ref (tree);

  self = g_atomic_rc_box_new0 (MgProducerTree);
  self->selection = mg_selection_ref (tree->selection);
  self->names = g_string_chunk_new (4096);
  self->max_depth = depth;
  self->rows = g_memdup2 (tree->rows, tree->n_rows * sizeof *tree->rows);
  self->n_rows = tree->n_rows;

  places = g_new (guint32, tree->n_nodes + 1);
  for (guint32 n = 0; n < tree->n_nodes; n++)
    {
      places[n] = self->n_nodes;
      self->n_nodes += tree->nodes[n].depth <= depth;
    }
  places[tree->n_nodes] = self->n_nodes;

  self->nodes = g_new (MgProducerNode, self->n_nodes);
  for (guint32 n = 0; n < tree->n_nodes; n++)
    {
      MgProducerNode node = tree->nodes[n];

      if (node.depth > depth)
        continue;
      node.name = g_string_chunk_insert (self->names, node.name);
      node.parent = n > 0 ? places[node.parent] : MG_NONE;
      node.subtree_end = places[node.subtree_end];
      self->nodes[places[n]] = node;
    }
  return self;
}

MgProducerTree *
mg_producer_tree_ref (MgProducerTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
tree_clear (gpointer data)
{
  MgProducerTree *self = data;

  g_free (self->nodes);
  g_free (self->rows);
  g_string_chunk_free (self->names);
  mg_selection_unref (self->selection);
}

void
mg_producer_tree_unref (MgProducerTree *self)
{
  g_atomic_rc_box_release_full (self, tree_clear);
}

char *
mg_producer_tree_dup_path (const MgProducerTree *self, guint32 node)
{
  g_autoptr (GString) added = g_string_new (NULL);
  g_autofree char *path = NULL;

  for (; self->nodes[node].container == MG_NONE; node = self->nodes[node].parent)
    g_string_prepend_c (g_string_prepend (added, self->nodes[node].name), '/');

  path = mg_trace_dup_path (self->selection->trace, self->nodes[node].container);
  return g_strconcat (path, added->str + (path[0] == '\0' && added->len > 0), NULL);
}

MgProducerSet *
mg_producer_tree_dup_set (const MgProducerTree *self, guint32 first_row, guint32 n_rows)
{
  g_autofree guint32 *containers = g_new (guint32, n_rows);

  for (guint32 i = 0; i < n_rows; i++)
    containers[i] = mg_producer_tree_get_container (self, first_row + i);
  return mg_producer_set_new_from_ids (self->selection->trace, containers, n_rows);
}
