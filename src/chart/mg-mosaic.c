/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-mosaic.h"

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/mg-tree-axis.h"

/* Slices of one tile that have one shade. */
typedef struct
{
  guint tile;
  guint first;
  guint last;
  MgShade shade;
} Patch;

void
mg_mosaic_free (gpointer state)
{
  mg_tiles_clear (state);
  g_free (state);
}

static void
add_fold_patches (GArray *patches, guint index, const MgTile *tile, const MgShade *shades)
{
  for (guint first = tile->first; first <= tile->last;)
    {
      Patch patch = { index, first, first, shades[first] };

      while (patch.last < tile->last && shades[patch.last + 1].value == patch.shade.value &&
             shades[patch.last + 1].strength == patch.shade.strength)
        patch.last++;
      g_array_append_val (patches, patch);
      first = patch.last + 1;
    }
}

static GArray *
shade_tiles (MgChart *chart, const MgPainter *painter, gpointer data)
{
  const MgTiles *tiles = chart->state;
  g_autofree MgShade *shades = g_new0 (MgShade, chart->analysis->model->n_slices);
  GArray *patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  guint shaded_strip = MG_NONE;

  for (guint i = 0; i < tiles->tiles->len; i++)
    {
      const MgTile *tile = mg_tiles_get (tiles, i);
      Patch patch = { i, tile->first, tile->last };

      if (tile->block != MG_NONE)
        {
          patch.shade = painter->shade_block (chart, &chart->analysis->blocks[tile->block], data);
          g_array_append_val (patches, patch);
          continue;
        }
      if (shaded_strip != tile->strip)
        painter->shade_strip (chart, mg_tiles_get_strip (tiles, tile->strip), shades, data);
      shaded_strip = tile->strip;
      add_fold_patches (patches, i, tile, shades);
    }
  return patches;
}

static MgRect
get_whole_box (const MgChart *chart, const MgTile *tile)
{
  const MgStrip *strip = mg_tiles_get_strip (chart->state, tile->strip);

  return mg_chart_get_rows_box (chart, strip->first_row, strip->n_rows,
                                mg_chart_get_slice_x (chart, tile->first),
                                mg_chart_get_slice_x (chart, tile->last + 1));
}

/* Less the seams at its right and foot, where it is large enough to spare them. */
static MgRect
get_box (const MgChart *chart, const MgTile *tile)
{
  const MgRect *plot = &chart->plot;
  double line = chart->theme.line;
  MgRect box = get_whole_box (chart, tile);

  if (box.width >= 4 * line && box.x + box.width < plot->x + plot->width)
    box.width -= line;
  if (box.height >= 4 * line && box.y + box.height < plot->y + plot->height)
    box.height -= line;
  box.height = fmax (box.height, 1 / chart->theme.scale);
  return box;
}

static void
add_patch (MgChart *chart, const Patch *patch, const MgPainter *painter, gpointer data)
{
  const MgTheme *theme = &chart->theme;
  const MgTile *tile = mg_tiles_get (chart->state, patch->tile);
  MgColor color = painter->get_color (chart, patch->shade, data);
  MgRect whole = get_whole_box (chart, tile);
  MgRect box = get_box (chart, tile);
  double left = mg_theme_snap (theme, mg_chart_get_slice_x (chart, patch->first));
  /* The next patch covers the excess, which keeps vector formats free of false seams. */
  double right = mg_theme_snap (theme, mg_chart_get_slice_x (chart, patch->last + 1)) + theme->line;

  /* Full seams between small tiles would drown their colours. */
  if (fmin (box.width, box.height) < 12 * theme->line && !theme->high_contrast)
    mg_scene_add_box (
        chart->scene,
        &(MgRect){ left, whole.y, fmin (right, whole.x + whole.width) - left, whole.height },
        mg_color_mix (theme->background, color, 0.5));
  mg_scene_add_box (chart->scene,
                    &(MgRect){ left, box.y, fmin (right, box.x + box.width) - left, box.height },
                    color);

  if (tile->block != MG_NONE && box.height > theme->em && box.width > 2 * theme->em)
    painter->add_label (chart, &chart->analysis->blocks[tile->block], &box, color, data);
}

/* Neighbours with one hatch take it in one go, as each hatch costs more than a plain box. */
static void
add_hatches (MgChart *chart)
{
  const MgTiles *tiles = chart->state;

  for (guint i = 0; i < tiles->tiles->len;)
    {
      MgTile run = *mg_tiles_get (tiles, i++);
      MgRect box;

      if (run.block != MG_NONE)
        continue;
      for (; i < tiles->tiles->len; i++)
        {
          const MgTile *next = mg_tiles_get (tiles, i);

          if (next->block != MG_NONE || next->strip != run.strip || next->hatch != run.hatch ||
              next->first != run.last + 1)
            break;
          run.last = next->last;
        }
      box = get_box (chart, &run);
      mg_scene_add_hatch (chart->scene, &box, run.hatch, chart->theme.ink);
    }
}

static void
add_legend (MgChart *chart, GArray *patches, const MgPainter *painter, gpointer data)
{
  gboolean has_hatch[MG_HATCH_CROSSED + 1] = { FALSE };
  double strongest = 0;

  for (guint i = 0; i < patches->len; i++)
    {
      const Patch *patch = &g_array_index (patches, Patch, i);
      const MgTile *tile = mg_tiles_get (chart->state, patch->tile);

      strongest = fmax (strongest, patch->shade.strength);
      has_hatch[tile->hatch] |= tile->block == MG_NONE;
      if (patch->shade.value != MG_NONE)
        chart->styles[patch->shade.value].seen = TRUE;
    }
  painter->add_legend (chart, strongest, data);
  if (has_hatch[MG_HATCH_RISING])
    mg_legend_add_key (chart, _ ("Folded rows, same cuts"), MG_SWATCH_SHARED_CUTS, 0);
  if (has_hatch[MG_HATCH_CROSSED])
    mg_legend_add_key (chart, _ ("Folded rows, different cuts"), MG_SWATCH_UNEQUAL_CUTS, 0);
}

void
mg_mosaic_lay_out (MgChart *chart, const MgPainter *painter, gpointer data)
{
  g_autoptr (GArray) patches = NULL;
  MgRect body;

  chart->state = g_new0 (MgTiles, 1);
  mg_tiles_init (chart->state, chart, mg_axes_guess_height (chart));
  patches = shade_tiles (chart, painter, data);
  add_legend (chart, patches, painter, data);

  body = mg_axes_lay_out_frame (chart, NULL);
  mg_tree_axis_lay_out (chart, &body);
  mg_axes_add_x (chart, NULL);
  for (guint i = 0; i < patches->len; i++)
    add_patch (chart, &g_array_index (patches, Patch, i), painter, data);
  add_hatches (chart);
}

/* The items are the row and slice, so that the keyboard keeps its line through larger tiles. */
static gboolean
hit_cell (const MgChart *chart, gint64 row, gint64 slice, MgHit *hit)
{
  const MgSlicing *slicing = chart->analysis->model->slicing;
  const MgStrip *strip;
  const MgTile *tile = NULL;

  if (row >= 0 && slice >= 0 && mg_chart_count_rows_shown (chart, row, 1) == 1)
    tile = mg_tiles_find (chart->state, row, slice);
  if (tile == NULL)
    return FALSE;
  strip = mg_tiles_get_strip (chart->state, tile->strip);

  *hit = MG_HIT_INIT (tile->block != MG_NONE ? MG_HIT_PART : MG_HIT_FOLD);
  hit->area = get_box (chart, tile);
  hit->part = tile->block;
  hit->node = tile->block != MG_NONE ? chart->analysis->blocks[tile->block].node : strip->node;
  hit->start = mg_slicing_get_edge (slicing, tile->first);
  hit->end = mg_slicing_get_edge (slicing, tile->last + 1);
  hit->first_row = strip->first_row;
  hit->n_rows = strip->n_rows;
  hit->item[0] = row;
  hit->item[1] = slice;
  return TRUE;
}

gboolean
mg_mosaic_pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  /* The middle of the device pixel, since edges are snapped. */
  double middle = (floor (y * chart->theme.scale) + 0.5) / chart->theme.scale;

  return mg_chart_covers (chart, x) && hit_cell (chart, mg_chart_get_row_at (chart, middle),
                                                 mg_chart_get_slice_at (chart, x), hit);
}

gboolean
mg_mosaic_move (const MgChart *chart, MgMove move, MgHit *hit)
{
  gint64 row = hit->item[0];
  gint64 slice = hit->item[1];

  switch (move)
    {
    case MG_MOVE_FIRST:
      return hit_cell (chart, chart->spec.first_row, 0, hit);
    case MG_MOVE_LAST:
      return hit_cell (chart, chart->spec.first_row + chart->spec.n_rows - 1,
                       chart->analysis->model->n_slices - 1, hit);
    case MG_MOVE_LEFT:
      return hit_cell (chart, row, (gint64) mg_tiles_find (chart->state, row, slice)->first - 1,
                       hit);
    case MG_MOVE_RIGHT:
      return hit_cell (chart, row, mg_tiles_find (chart->state, row, slice)->last + 1, hit);
    case MG_MOVE_UP:
      return hit_cell (chart, (gint64) hit->first_row - 1, slice, hit);
    case MG_MOVE_DOWN:
      return hit_cell (chart, hit->first_row + hit->n_rows, slice, hit);
    }
  return FALSE;
}

static void
describe_deviation (const MgChart *chart, const char *label, const MgBlock *block, MgTip *tip)
{
  MgPhrase percent = mg_format_percent (block->deviation);
  g_autofree char *text = NULL;

  if (block->n_rows == chart->analysis->tree->n_rows)
    return;
  if (block->excess_value != MG_NONE && chart->analysis->selection->op->by_value)
    /* Translators: how far some producers are from the rest: a percentage, then a value's name. */
    text = g_strdup_printf (_ ("%s, with more %s"), percent.text,
                            chart->styles[block->excess_value].label);
  mg_tip_add_fact (tip, label, text != NULL ? text : percent.text);
}

static void
describe_fold (const MgChart *chart, const MgTile *tile, MgTip *tip)
{
  const MgStrip *strip = mg_tiles_get_strip (chart->state, tile->strip);
  g_autoptr (GArray) amounts = mg_analysis_dup_amounts (chart->analysis, strip->first_row,
                                                        strip->n_rows, tile->first, tile->last);
  const MgBlock *furthest = NULL;
  g_autofree char *rows = NULL;
  gsize n_parts = 0;

  for (gsize i = strip->first_block; i < strip->end_block; i++)
    {
      const MgBlock *block = &chart->analysis->blocks[i];

      if (block->first < tile->first || block->last > tile->last)
        continue;
      n_parts++;
      if (furthest == NULL || block->deviation > furthest->deviation)
        furthest = block;
    }
  mg_tip_add_fact (tip, _ ("Too thin to see"), mg_describe_n_parts (n_parts).text);
  if (furthest != NULL)
    {
      rows = mg_describe_dup_rows (chart, furthest->first_row, furthest->n_rows);
      describe_deviation (chart, _ ("Highest deviation"), furthest, tip);
      mg_tip_add_fact (tip, _ ("Highest in"), rows);
    }
  mg_describe_amounts (chart, (MgAmount *) amounts->data, amounts->len, tip);
}

void
mg_mosaic_describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgTile *tile = mg_tiles_find (chart->state, hit->item[0], hit->item[1]);
  const MgProducerNode *node = &chart->analysis->tree->nodes[hit->node];
  gboolean is_all = hit->n_rows == chart->analysis->tree->n_rows && hit->n_rows > 1;
  g_autofree char *rows = mg_describe_dup_rows (chart, hit->first_row, hit->n_rows);
  const MgBlock *block;

  mg_tip_add_heading (tip,
                      is_all                                           ? _ ("All producers")
                      : node->n_rows == hit->n_rows && hit->n_rows > 1 ? node->name
                                                                       : rows,
                      MG_NO_COLOR);
  if (hit->n_rows > 1)
    mg_describe_rows (chart, hit->first_row, hit->n_rows, tip);
  mg_describe_time (chart, hit->start, hit->end, tip);
  if (tile->block == MG_NONE)
    {
      describe_fold (chart, tile, tip);
      return;
    }
  block = &chart->analysis->blocks[tile->block];
  mg_describe_loss (chart, block->loss, tip);
  describe_deviation (chart, _ ("Deviation"), block, tip);
  mg_describe_amounts (chart, block->amounts, block->n_amounts, tip);
}
