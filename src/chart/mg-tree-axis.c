/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-tree-axis.h"

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"

#define MOST_TIERS 4
#define MOST_NAME_EMS 13
#define MOST_WIDTH_SHARE 0.36
/* In line widths. */
#define LEAST_CELL_HEIGHT 5

/* A node that is tall enough to draw. */
typedef struct
{
  guint32 node;
  guint tier; /* MOST_TIERS for a single row */
  double height;
  double name_width;
} Cell;

typedef struct
{
  double x;
  double width;
  gboolean upright;
} Tier;

typedef struct
{
  MgChart *chart;
  const MgProducerTree *tree;
  double row_height;
  double line_height;
  guint stride; /* between the rows that are named */
  GArray *cells;
  Tier tiers[MOST_TIERS + 1];
} Axis;

guint
mg_chart_count_rows_shown (const MgChart *self, guint first_row, guint n_rows)
{
  guint first = MAX (first_row, self->spec.first_row);
  guint end = MIN (first_row + n_rows, self->spec.first_row + self->spec.n_rows);

  return end > first ? end - first : 0;
}

MgRect
mg_chart_get_rows_box (const MgChart *self, guint first_row, guint n_rows, double left,
                       double right)
{
  guint first = MAX (first_row, self->spec.first_row);

  return mg_theme_snap_box (
      &self->theme, left, mg_chart_get_y (self, first), right,
      mg_chart_get_y (self, first + mg_chart_count_rows_shown (self, first_row, n_rows)));
}

/* 0 for a name that is left out. The long name of a group that Margay made only repeats the names
 * of its rows, so it may stand upright but not take width from the plot. */
static double
measure_name (const Axis *self, const MgProducerNode *node, double height)
{
  double em = self->chart->theme.em;
  double width;

  if (height < self->line_height)
    return 0;
  width = mg_scene_measure (self->chart->scene, node->name, MG_TEXT_SMALL);
  if (node->container == MG_NONE && strstr (node->name, "…") != NULL &&
      (width + em > height || height < 10 * em))
    return 0;
  return width;
}

/* Nodes that hold every row in view say nothing, and of a chain of only children one is enough. */
static void
collect_cells (Axis *self)
{
  const MgProducerNode *nodes = self->tree->nodes;
  guint32 ends[MOST_TIERS];
  guint n_open = 0;

  for (guint32 i = 0; i < self->tree->n_nodes;)
    {
      guint n_shown = mg_chart_count_rows_shown (self->chart, nodes[i].first_row, nodes[i].n_rows);
      Cell cell = { i, MOST_TIERS, n_shown * self->row_height };

      if (cell.height < LEAST_CELL_HEIGHT * self->chart->theme.line)
        {
          i = nodes[i].subtree_end;
          continue;
        }
      while (n_open > 0 && ends[n_open - 1] <= i)
        n_open--;
      if (nodes[i].subtree_end == i + 1 && nodes[i].n_rows == 1)
        g_array_append_val (self->cells, cell);
      else if (n_shown < self->chart->spec.n_rows && n_open < MOST_TIERS &&
               nodes[i].n_rows < nodes[nodes[i].parent].n_rows)
        {
          cell.tier = n_open;
          ends[n_open++] = nodes[i].subtree_end;
          cell.name_width = measure_name (self, &nodes[i], cell.height);
          g_array_append_val (self->cells, cell);
        }
      i++;
    }
}

static void
measure_tier (Axis *self, guint index, double most_width)
{
  double em = self->chart->theme.em;
  Tier *tier = &self->tiers[index];
  double widest = 0;
  gboolean is_empty = TRUE;

  tier->upright = TRUE;
  for (guint i = 0; i < self->cells->len; i++)
    {
      const Cell *cell = &g_array_index (self->cells, Cell, i);

      if (cell->tier != index)
        continue;
      is_empty = FALSE;
      widest = fmax (widest, cell->name_width);
      tier->upright &= cell->name_width + em <= cell->height;
    }
  tier->upright &= widest > 2.5 * em;
  if (is_empty)
    tier->width = 0;
  else if (widest == 0)
    tier->width = round (0.7 * em);
  else if (tier->upright || most_width < 2.5 * em)
    {
      tier->upright = TRUE;
      tier->width = self->line_height + round (0.5 * em);
    }
  else
    tier->width = round (fmin (widest + em + self->chart->theme.line, most_width));
}

static guint
get_first_named_row (const Axis *self)
{
  return (self->chart->spec.first_row + self->stride - 1) / self->stride * self->stride;
}

static double
measure_names (Axis *self)
{
  const MgChartSpec *spec = &self->chart->spec;
  double widest = 0;

  self->stride = 1;
  while (self->stride * self->row_height < self->line_height * (self->stride > 1 ? 1.5 : 1) &&
         self->stride <= spec->n_rows)
    self->stride *= 2;
  for (guint row = get_first_named_row (self); row < spec->first_row + spec->n_rows;
       row += self->stride)
    widest = fmax (widest,
                   mg_scene_measure (self->chart->scene,
                                     mg_describe_get_row_name (self->chart, row), MG_TEXT_SMALL));
  return widest;
}

/* Returns the width of the whole axis. */
static double
place_tiers (Axis *self, const MgRect *body)
{
  double em = self->chart->theme.em;
  double room = body->width * MOST_WIDTH_SHARE;
  Tier *names = &self->tiers[MOST_TIERS];
  double x = 0;

  names->width = round (fmin (measure_names (self), fmin (MOST_NAME_EMS * em, 0.6 * room)) + em);
  for (guint i = 0; i < MOST_TIERS; i++)
    {
      Tier *tier = &self->tiers[i];
      double left = room - names->width - x;

      measure_tier (self, i, fmin (MOST_NAME_EMS * em, left));
      if (tier->width > left + 1)
        tier->width = 0;
      tier->x = body->x + x;
      x += tier->width;
    }
  names->x = body->x + x;
  return x + names->width;
}

static void
add_cell (Axis *self, const Cell *cell)
{
  MgChart *chart = self->chart;
  const MgTheme *theme = &chart->theme;
  const MgProducerNode *node = &self->tree->nodes[cell->node];
  const Tier *tier = &self->tiers[cell->tier];
  MgHit hit = MG_HIT_INIT (MG_HIT_NODE);
  MgRect box;

  if (tier->width == 0)
    return;
  hit.area =
      mg_chart_get_rows_box (chart, node->first_row, node->n_rows, tier->x, tier->x + tier->width);
  hit.node = cell->node;
  hit.first_row = node->first_row;
  hit.n_rows = node->n_rows;
  g_array_append_val (chart->targets, hit);
  if (cell->tier == MOST_TIERS)
    return;

  box = hit.area;
  box.width -= theme->line;
  box.height -= theme->line;
  mg_scene_add_rounded_box (chart->scene, &box, box.height > theme->em ? theme->em / 4 : 0,
                            mg_color_mix (theme->panel, theme->grid, 0.5));
  if (cell->name_width > 0 && (!tier->upright || box.height > 3 * theme->em))
    mg_scene_add_label (chart->scene,
                        &(MgLabel){ node->name, MG_TEXT_SMALL, theme->ink, box.x + box.width / 2,
                                    hit.area.y + hit.area.height / 2, 0.5, 0.5,
                                    (tier->upright ? box.height : box.width) - 0.6 * theme->em,
                                    tier->upright });
}

static void
add_names (Axis *self)
{
  MgChart *chart = self->chart;
  const MgTheme *theme = &chart->theme;
  double stub = round (0.3 * theme->em);
  double room = self->tiers[MOST_TIERS].width - theme->em + 1;

  for (guint row = get_first_named_row (self);
       row < chart->spec.first_row + chart->spec.n_rows && room > theme->em; row += self->stride)
    {
      double y = mg_chart_get_y (chart, row) + self->row_height / 2;

      mg_scene_add_label (chart->scene,
                          &(MgLabel){ mg_describe_get_row_name (chart, row), MG_TEXT_SMALL,
                                      theme->dim_ink, chart->plot.x - 2 * stub, y, 1, 0.5, room });
      if (self->stride > 1)
        mg_scene_add_box (chart->scene,
                          &(MgRect){ chart->plot.x - stub,
                                     mg_theme_snap (theme, y - theme->line / 2), stub,
                                     theme->line },
                          theme->rule);
    }
}

void
mg_tree_axis_lay_out (MgChart *chart, const MgRect *body)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  Axis self = { chart, chart->analysis->tree, .cells = cells };
  double top;

  self.line_height = mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL);
  top = round (self.line_height / 3);
  mg_axes_set_plot (chart, body, 0, top);
  self.row_height = chart->plot.height / chart->spec.n_rows;
  collect_cells (&self);
  mg_axes_set_plot (chart, body, place_tiers (&self, body), top);

  for (guint i = 0; i < cells->len; i++)
    add_cell (&self, &g_array_index (cells, Cell, i));
  add_names (&self);
}

void
mg_tree_axis_describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgProducerNode *node = &chart->analysis->tree->nodes[hit->node];
  g_autofree char *path = mg_producer_tree_dup_path (chart->analysis->tree, hit->node);

  mg_tip_add_heading (tip, node->name, MG_NO_COLOR);
  if (node->container != MG_NONE && !g_str_equal (path, node->name))
    mg_tip_add_fact (tip, _ ("Path"), path);
  if (node->n_rows > 1)
    mg_describe_rows (chart, node->first_row, node->n_rows, tip);
}
