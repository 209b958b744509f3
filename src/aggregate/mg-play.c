/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-play.h"

void
mg_play_init (MgPlay *self, const MgNodes *nodes, const MgScoring *scoring)
{
  *self = (MgPlay){ g_new (guint32, nodes->n_nodes), 1, g_new0 (guint32, nodes->n_depths + 1) };
  self->nodes[0] = 0;

  for (guint i = 0; i < self->n_nodes; i++)
    {
      const MgNode *node = &nodes->nodes[self->nodes[i]];

      if (i == self->depth_starts[self->n_depths])
        self->depth_starts[++self->n_depths] = self->n_nodes;
      self->n_rows += node->n_rows;
      if (mg_scoring_may_pay (scoring, node->spread, node->n_children - 1.0))
        for (guint child = 0; child < node->n_children; child++)
          self->nodes[self->n_nodes++] = node->first_child + child;
    }
}

void
mg_play_clear (MgPlay *self)
{
  g_clear_pointer (&self->nodes, g_free);
  g_clear_pointer (&self->depth_starts, g_free);
}
