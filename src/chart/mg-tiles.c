/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-tiles.h"

#include "chart/mg-tree-axis.h"

/* In line widths: the least height of a node that stands by itself, and of a run of others. */
#define LEAST_NODE_HEIGHT 4
#define LEAST_RUN_HEIGHT 12

typedef struct
{
  MgTiles *tiles;
  const MgChart *chart;
  const MgProducerNode *nodes;
  double least_node_rows;
  double least_run_rows;
  guint *starting_rows; /* for each slice, how many of a run's rows start a part there */
  guint32 *starting_blocks;
} Builder;

/* The first block of @node or a later one. */
static gsize
find_block (const MgAnalysis *analysis, guint32 node)
{
  gsize low = 0;
  gsize high = analysis->n_blocks;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (analysis->blocks[middle].node < node)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* A tile runs from one cut that all the rows share to the next. Where a part of an ancestor covers
 * the strip, it covers all of it, so there the strip has no tile. */
static void
add_tiles (Builder *self, const MgStrip *strip)
{
  const MgAnalysis *analysis = self->chart->analysis;
  guint n_slices = analysis->model->n_slices;
  guint *ending_rows = self->starting_rows + n_slices;
  MgTile tile = { self->tiles->strips->len };

  memset (self->starting_rows, 0, sizeof (guint) * 2 * n_slices);
  for (gsize i = strip->first_block; i < strip->end_block; i++)
    {
      self->starting_rows[analysis->blocks[i].first] += analysis->blocks[i].n_rows;
      self->starting_blocks[analysis->blocks[i].first] = i;
      ending_rows[analysis->blocks[i].last] += analysis->blocks[i].n_rows;
    }

  for (guint slice = 0; slice < n_slices; slice++)
    {
      if (self->starting_rows[slice] == strip->n_rows)
        {
          tile.first = slice;
          tile.hatch = MG_HATCH_RISING;
        }
      else if (self->starting_rows[slice] > 0)
        tile.hatch = MG_HATCH_CROSSED;
      if (ending_rows[slice] == strip->n_rows)
        {
          tile.last = slice;
          tile.block = self->starting_blocks[tile.first];
          if (analysis->blocks[tile.block].n_rows < strip->n_rows)
            tile.block = MG_NONE;
          g_array_append_val (self->tiles->tiles, tile);
        }
    }
}

/* Takes the parts of the nodes from @first up to @end. */
static void
add_strip (Builder *self, guint32 node, guint32 first, guint32 end, guint32 n_rows)
{
  MgStrip strip = {
    node,
    self->nodes[first].first_row,
    n_rows,
    find_block (self->chart->analysis, first),
    find_block (self->chart->analysis, end),
    self->tiles->tiles->len,
  };

  if (strip.first_block == strip.end_block ||
      mg_chart_count_rows_shown (self->chart, strip.first_row, n_rows) == 0)
    return;
  add_tiles (self, &strip);
  strip.end_tile = self->tiles->tiles->len;
  g_array_append_val (self->tiles->strips, strip);
}

static gboolean
is_thin (const Builder *self, guint32 node)
{
  return self->nodes[node].n_rows < self->least_node_rows && node > 0;
}

/* Splits the thin siblings from @first on into runs of even height, and returns the node after. */
static guint32
add_runs (Builder *self, guint32 first)
{
  const MgProducerNode *nodes = self->nodes;
  guint32 parent = nodes[first].parent;
  guint32 end = first;
  guint32 n_left = 0;
  guint n_runs;

  for (; end < nodes[parent].subtree_end && is_thin (self, end); end = nodes[end].subtree_end)
    n_left += nodes[end].n_rows;
  for (n_runs = MAX (1, (guint) (n_left / self->least_run_rows)); first < end; n_runs--)
    {
      guint32 next = first;
      guint32 n_rows = 0;

      for (; next < end && (guint64) n_rows * n_runs < n_left; next = nodes[next].subtree_end)
        n_rows += nodes[next].n_rows;
      add_strip (self, parent, first, next, n_rows);
      n_left -= n_rows;
      first = next;
    }
  return end;
}

void
mg_tiles_init (MgTiles *self, const MgChart *chart, double height)
{
  const MgProducerTree *tree = chart->analysis->tree;
  guint n_slices = chart->analysis->model->n_slices;
  double rows_per_line = chart->spec.n_rows * chart->theme.line / height;
  g_autofree guint *starting_rows = g_new (guint, 2 * n_slices);
  g_autofree guint32 *starting_blocks = g_new0 (guint32, n_slices);
  Builder builder = {
    self,
    chart,
    tree->nodes,
    LEAST_NODE_HEIGHT * rows_per_line,
    LEAST_RUN_HEIGHT * rows_per_line,
    starting_rows,
    starting_blocks,
  };

  self->strips = g_array_new (FALSE, FALSE, sizeof (MgStrip));
  self->tiles = g_array_new (FALSE, FALSE, sizeof (MgTile));
  for (guint32 i = 0; i < tree->n_nodes;)
    {
      const MgProducerNode *node = &tree->nodes[i];

      if (mg_chart_count_rows_shown (chart, node->first_row, node->n_rows) == 0)
        i = node->subtree_end;
      else if (is_thin (&builder, i))
        i = add_runs (&builder, i);
      else
        {
          add_strip (&builder, i, i, i + 1, node->n_rows);
          i++;
        }
    }
}

void
mg_tiles_clear (MgTiles *self)
{
  g_array_unref (self->strips);
  g_array_unref (self->tiles);
}

const MgTile *
mg_tiles_find (const MgTiles *self, guint row, guint slice)
{
  for (guint i = 0; i < self->strips->len; i++)
    {
      const MgStrip *strip = mg_tiles_get_strip (self, i);
      guint low = strip->first_tile;
      guint high = strip->end_tile;

      while (low < high && row >= strip->first_row && row < strip->first_row + strip->n_rows)
        {
          guint middle = (low + high) / 2;
          const MgTile *tile = mg_tiles_get (self, middle);

          if (tile->last < slice)
            low = middle + 1;
          else if (tile->first > slice)
            high = middle;
          else
            return tile;
        }
    }
  return NULL;
}
