/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The microscopic model as a heat map, one value at a time, under the outlines of the parts. */

#include "chart/teach/mg-view-model.h"

#include <glib/gi18n.h>

#include "analysis/findings/mg-sentences.h"
#include "analysis/lesson/mg-workings.h"
#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/mg-tree-axis.h"

#define N_SHADES 256
/* In widths of a line: smaller cells get no seams, and smaller parts no outline. */
#define LEAST_SEAMED_CELL 6
#define LEAST_OUTLINED_PART 3
#define LEAST_HALOED_PART 10

typedef struct
{
  guint32 value;
  double peak;            /* the largest cell, signs aside, at which the ramp ends */
  cairo_surface_t *image; /* a pixel for each cell, or for several where they are smaller */
  MgRect extent;          /* of the image; it passes the plot while a zoom awaits its model */
} HeatMap;

guint32
mg_view_model_find_value (const MgModel *model, const char *const *options)
{
  const char *name = g_environ_getenv ((GStrv) options, MG_MODEL_VALUE_OPTION);
  guint32 largest = MG_NONE;

  for (guint32 value = 0; value < model->n_values; value++)
    {
      if (g_strcmp0 (model->values[value].name, name) == 0)
        return value;
      if (largest == MG_NONE || model->values[value].total > model->values[largest].total)
        largest = value;
    }
  return largest;
}

static void
heat_map_free (gpointer data)
{
  HeatMap *self = data;

  g_clear_pointer (&self->image, cairo_surface_destroy);
  g_free (self);
}

static double
get_cell (const MgChart *chart, guint row, guint slice, guint32 value)
{
  const double *above = mg_analysis_find_cells (chart->analysis, row, value, FALSE);
  const double *below = mg_analysis_find_cells (chart->analysis, row, value, TRUE);

  return (above != NULL ? above[slice] : 0) - (below != NULL ? below[slice] : 0);
}

static double
measure_peak (const MgModel *model, guint32 value)
{
  double peak = 0;

  for (gsize i = 0; i < model->n_series; i++)
    for (guint slice = 0; model->series[i].value == value && slice < model->n_slices; slice++)
      peak = MAX (peak, mg_model_get_cells (model, i)[slice]);
  return peak;
}

/* The first of @n_items that falls to @bin out of @n_bins. */
static guint
get_first_in_bin (guint bin, guint n_bins, guint n_items)
{
  return (guint64) bin * n_items / n_bins;
}

static void
paint_line (const MgChart *chart, guint first_row, guint end_row, const MgColor *shades,
            guint32 *pixels, guint width)
{
  const HeatMap *self = chart->state;
  guint n_slices = chart->analysis->model->n_slices;
  g_autofree double *sums = g_new0 (double, n_slices);

  for (guint row = first_row; row < end_row; row++)
    for (int negative = FALSE; negative <= TRUE; negative++)
      {
        const double *cells = mg_analysis_find_cells (chart->analysis, row, self->value, negative);

        for (guint slice = 0; cells != NULL && slice < n_slices; slice++)
          sums[slice] += cells[slice];
      }
  for (guint x = 0; x < width; x++)
    {
      guint first = get_first_in_bin (x, width, n_slices);
      guint end = get_first_in_bin (x + 1, width, n_slices);
      double sum = 0;

      for (guint slice = first; slice < end; slice++)
        sum += sums[slice];
      sum /= self->peak * (end - first) * (end_row - first_row);
      pixels[x] = shades[lround (fmin (sum, 1) * (N_SHADES - 1))];
    }
}

static cairo_surface_t *
create_image (const MgChart *chart)
{
  const MgChartSpec *spec = &chart->spec;
  guint width = CLAMP (chart->plot.width * chart->theme.scale, 1, chart->analysis->model->n_slices);
  guint height = CLAMP (chart->plot.height * chart->theme.scale, 1, spec->n_rows);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);
  MgColor shades[N_SHADES];

  for (guint i = 0; i < N_SHADES; i++)
    shades[i] = mg_theme_get_heat (&chart->theme, i / (N_SHADES - 1.0));
  for (guint y = 0; y < height && pixels != NULL; y++)
    paint_line (chart, spec->first_row + get_first_in_bin (y, height, spec->n_rows),
                spec->first_row + get_first_in_bin (y + 1, height, spec->n_rows), shades,
                pixels + (gsize) y * width, width);
  cairo_surface_mark_dirty (image);
  return image;
}

static void
draw_image (cairo_t *cr, gconstpointer data)
{
  const HeatMap *self = data;

  cairo_save (cr);
  mg_cairo_rounded_box (cr, &self->extent, 0);
  cairo_translate (cr, self->extent.x, self->extent.y);
  cairo_scale (cr, self->extent.width / cairo_image_surface_get_width (self->image),
               self->extent.height / cairo_image_surface_get_height (self->image));
  cairo_set_source_surface (cr, self->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_fill (cr);
  cairo_restore (cr);
}

static MgRect
get_box (const MgChart *chart, guint first_row, guint n_rows, guint first, guint last)
{
  return mg_chart_get_rows_box (chart, first_row, n_rows, mg_chart_get_slice_x (chart, first),
                                mg_chart_get_slice_x (chart, last + 1));
}

static void
add_seams (MgChart *chart)
{
  const MgRect *plot = &chart->plot;
  const MgTheme *theme = &chart->theme;
  guint n_slices = chart->analysis->model->n_slices;

  if (fmin (plot->width / n_slices, plot->height / chart->spec.n_rows) <
      LEAST_SEAMED_CELL * theme->line)
    return;
  for (guint slice = 1; slice < n_slices; slice++)
    {
      double x = mg_theme_snap (theme, mg_chart_get_slice_x (chart, slice));

      mg_scene_add_steps (chart->scene,
                          (MgPoint[]){ { x, plot->y }, { x, plot->y + plot->height } }, 2,
                          theme->background, 0.35);
    }
  for (guint row = 1; row < chart->spec.n_rows; row++)
    {
      double y = mg_theme_snap (theme, mg_chart_get_y (chart, chart->spec.first_row + row));

      mg_scene_add_steps (chart->scene, (MgPoint[]){ { plot->x, y }, { plot->x + plot->width, y } },
                          2, theme->background, 0.35);
    }
}

static MgPhrase
format_cell (const MgChart *chart, guint32 value, double cell)
{
  return mg_format_cell (chart->analysis->model, value, cell, &chart->time_format);
}

static void
add_numbers (MgChart *chart)
{
  const HeatMap *self = chart->state;
  guint n_slices = chart->analysis->model->n_slices;

  if (chart->plot.width / n_slices < 3.5 * chart->theme.em ||
      chart->plot.height / chart->spec.n_rows < 1.4 * chart->theme.em)
    return;
  for (guint row = chart->spec.first_row; row < chart->spec.first_row + chart->spec.n_rows; row++)
    for (guint slice = 0; slice < n_slices; slice++)
      {
        double cell = get_cell (chart, row, slice, self->value);
        MgRect box = get_box (chart, row, 1, slice, slice);
        MgPhrase text = mg_format_amount (cell, NULL);
        MgColor ground = mg_theme_get_heat (&chart->theme, fabs (cell) / self->peak);

        if (fabs (cell) < 1 && fabs (cell) >= 1e-3)
          text = mg_format_number (cell);
        if (mg_scene_measure (chart->scene, text.text, MG_TEXT_SMALL) < box.width)
          mg_scene_add_label (
              chart->scene, &(MgLabel){ text.text, MG_TEXT_SMALL, mg_color_get_ink (ground),
                                        box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5 });
      }
}

/* Those whose shorter side is at least @least and less than @most. */
static void
trace_parts (const MgChart *chart, cairo_t *cr, double least, double most)
{
  for (gsize i = 0; i < chart->analysis->n_blocks; i++)
    {
      const MgBlock *block = &chart->analysis->blocks[i];
      MgRect box = get_box (chart, block->first_row, block->n_rows, block->first, block->last);
      double side = fmin (box.width, box.height);

      if (side >= least && side < most)
        mg_cairo_rounded_box (cr, &box, 0);
    }
}

/* Ink with a halo, since the ramp runs from the background's lightness to the ink's. That would
 * hide the cells of small parts, which get a faint line. */
static void
draw_outlines (cairo_t *cr, gconstpointer data)
{
  const MgChart *chart = data;
  const MgTheme *theme = &chart->theme;

  cairo_save (cr);
  cairo_translate (cr, theme->line / 2, theme->line / 2);
  trace_parts (chart, cr, LEAST_OUTLINED_PART * theme->line, LEAST_HALOED_PART * theme->line);
  mg_color_set_source (cr, theme->ink, 0.5);
  cairo_set_line_width (cr, theme->line);
  cairo_stroke (cr);
  cairo_restore (cr);

  trace_parts (chart, cr, LEAST_HALOED_PART * theme->line, INFINITY);
  mg_color_set_source (cr, theme->background, 0.8);
  cairo_set_line_width (cr, 4 * theme->line);
  cairo_stroke_preserve (cr);
  mg_color_set_source (cr, theme->ink, 1);
  cairo_set_line_width (cr, 2 * theme->line);
  cairo_stroke (cr);
}

static void
add_legend (MgChart *chart)
{
  const HeatMap *self = chart->state;
  /* Translators: the legend of a heat map: a state or variable, then the highest amount. */
  g_autofree char *label =
      g_strdup_printf (_ ("%s in a cell, 0 to %s"), chart->styles[self->value].label,
                       format_cell (chart, self->value, self->peak).text);

  mg_legend_add_key (chart, label, MG_SWATCH_HEAT, mg_theme_get_heat (&chart->theme, 1));
  mg_legend_add_key (chart, _ ("Edge of a part"), MG_SWATCH_LINE, chart->theme.ink);
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  const MgModel *model = chart->analysis->model;
  HeatMap *self = chart->state = g_new0 (HeatMap, 1);
  MgRect body;

  mg_legend_style_values (chart);
  self->value = mg_view_model_find_value (model, chart->spec.options);
  self->peak = measure_peak (model, self->value);
  if (self->peak > 0)
    add_legend (chart);
  body = mg_axes_lay_out_frame (chart, NULL);
  mg_tree_axis_lay_out (chart, &body);
  mg_axes_add_x (chart, NULL);
  if (self->peak == 0)
    {
      mg_chart_add_empty_notice (chart);
      return TRUE;
    }

  self->image = create_image (chart);
  self->extent = chart->plot;
  self->extent.x = mg_chart_get_x (chart, model->slicing->start);
  self->extent.width = mg_chart_get_x (chart, model->slicing->end) - self->extent.x;
  mg_scene_add_call (chart->scene, &chart->plot, draw_image, self);
  add_seams (chart);
  add_numbers (chart);
  mg_scene_add_call (chart->scene, &chart->plot, draw_outlines, chart);
  return TRUE;
}

/* The hit is the part, and its items are the cell's row and slice. */
static gboolean
hit_cell (const MgChart *chart, guint row, guint slice, MgHit *hit)
{
  guint32 index = mg_analysis_find_block (chart->analysis, row, slice);
  const MgBlock *block;

  if (index == MG_NONE || mg_chart_count_rows_shown (chart, row, 1) == 0)
    return FALSE;

  block = &chart->analysis->blocks[index];
  *hit = MG_HIT_INIT (MG_HIT_PART);
  hit->area = get_box (chart, block->first_row, block->n_rows, block->first, block->last);
  hit->part = index;
  hit->start = block->start;
  hit->end = block->end;
  if (block->n_rows < chart->analysis->tree->n_rows)
    {
      hit->first_row = block->first_row;
      hit->n_rows = block->n_rows;
    }
  hit->item[0] = row;
  hit->item[1] = slice;
  return TRUE;
}

static gboolean
pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  return mg_chart_covers (chart, x) &&
         hit_cell (chart, mg_chart_get_row_at (chart, y), mg_chart_get_slice_at (chart, x), hit);
}

/* A step before row or slice 0 wraps round to one that no block holds. */
static gboolean
move (const MgChart *chart, MgMove way, MgHit *hit)
{
  const MgBlock *block;

  if (way == MG_MOVE_FIRST)
    return hit_cell (chart, chart->spec.first_row, 0, hit);
  if (way == MG_MOVE_LAST)
    return hit_cell (chart, chart->spec.first_row + chart->spec.n_rows - 1,
                     chart->analysis->model->n_slices - 1, hit);

  block = &chart->analysis->blocks[hit->part];
  if (way == MG_MOVE_LEFT || way == MG_MOVE_RIGHT)
    return hit_cell (chart, hit->item[0], way == MG_MOVE_LEFT ? block->first - 1 : block->last + 1,
                     hit);
  return hit_cell (chart,
                   way == MG_MOVE_UP ? block->first_row - 1 : block->first_row + block->n_rows,
                   hit->item[1], hit);
}

static void
describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const HeatMap *self = chart->state;
  const MgSlicing *slicing = chart->analysis->model->slicing;
  const MgBlock *block = &chart->analysis->blocks[hit->part];
  guint row = hit->item[0];
  guint slice = hit->item[1];

  mg_tip_add_heading (tip, _ ("Cell"), MG_NO_COLOR);
  mg_tip_add_fact (tip, mg_describe_get_row_name (chart, row),
                   mg_format_span (&chart->time_format, mg_slicing_get_edge (slicing, slice),
                                   mg_slicing_get_edge (slicing, slice + 1))
                       .text);
  if (self->value != MG_NONE)
    mg_tip_add_fact (
        tip, chart->styles[self->value].label,
        format_cell (chart, self->value, get_cell (chart, row, slice, self->value)).text);

  mg_tip_add_heading (tip, _ ("Its part"), MG_NO_COLOR);
  mg_describe_rows (chart, block->first_row, block->n_rows, tip);
  mg_describe_time (chart, block->start, block->end, tip);
  mg_describe_loss (chart, block->loss, tip);
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = heat_map_free,
  .pick = pick,
  .move = move,
  .describe = describe,
};

const MgView mg_view_model = {
  .name = "model",
  .label = N_ ("Microscopic model"),
  .summary = N_ ("The cells of one value, under the edges of the parts"),
  .flags = MG_VIEW_ANY_DIMENSION | MG_VIEW_TIME_AXIS | MG_VIEW_ROWS,
  .class = &class,
};
