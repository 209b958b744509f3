/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/mg-mosaic.h"
#include "chart/views/mg-views.h"

/* Even the weakest part shows its hue. */
#define LEAST_TINT 0.12

typedef struct
{
  const MgModel *model;
  MgQuantity quantity;
  /* For each axis, the highest mean cell of any part; NULL where strengths are shares. Variables of
   * different units are each set against their own. */
  double *peaks;
  double strongest;

  /* For folds: the amounts of each value that a strip holds, slice by slice. */
  double **sums;
  GArray *held;
} Map;

static double
count_cells (const MgBlock *block)
{
  return (double) block->n_rows * (block->last - block->first + 1);
}

static double *
measure_peaks (const MgChart *chart)
{
  const MgAnalysis *analysis = chart->analysis;
  double *peaks = g_new0 (double, analysis->model->n_axes);

  for (const MgBlock *block = analysis->blocks; block < analysis->blocks + analysis->n_blocks;
       block++)
    for (const MgAmount *amount = block->amounts; amount < block->amounts + block->n_amounts;
         amount++)
      if (!chart->styles[amount->value].hidden)
        {
          double *peak = &peaks[analysis->model->values[amount->value].axis];

          *peak = MAX (*peak, fabs (amount->amount) / count_cells (block));
        }
  return peaks;
}

/* Time counts against all the time there is, so that a part that is mostly idle looks it. */
static double
get_strength (const Map *self, guint32 value, double mean_cell, double share)
{
  if (self->quantity == MG_QUANTITY_TIME)
    return mean_cell / mg_model_get_slice_duration (self->model);
  if (self->peaks != NULL && mean_cell > 0)
    return mean_cell / self->peaks[self->model->values[value].axis];
  return share;
}

static MgShade
shade_block (MgChart *chart, const MgBlock *block, gpointer data)
{
  MgShade shade = { MG_NONE };

  for (const MgAmount *amount = block->amounts; amount < block->amounts + block->n_amounts;
       amount++)
    if (!chart->styles[amount->value].hidden)
      {
        double strength = get_strength (data, amount->value,
                                        fabs (amount->amount) / count_cells (block), amount->share);

        if (strength > shade.strength)
          shade = (MgShade){ amount->value, strength };
      }
  return shade;
}

static void
spread_block (Map *self, const MgBlock *block)
{
  for (const MgAmount *amount = block->amounts; amount < block->amounts + block->n_amounts;
       amount++)
    {
      double each = fabs (amount->amount) / (block->last - block->first + 1);
      double *sums = self->sums[amount->value];

      if (sums == NULL)
        {
          sums = self->sums[amount->value] = g_new0 (double, self->model->n_slices);
          g_array_append_vals (self->held, &amount->value, 1);
        }
      for (guint slice = block->first; slice <= block->last; slice++)
        sums[slice] += each;
    }
}

static MgShade
shade_slice (const Map *self, const MgChart *chart, guint slice, guint n_rows)
{
  const guint32 *held = (const guint32 *) self->held->data;
  MgShade shade = { MG_NONE };
  double total = 0;

  for (guint i = 0; i < self->held->len; i++)
    total += self->sums[held[i]][slice];
  for (guint i = 0; i < self->held->len; i++)
    {
      double sum = self->sums[held[i]][slice];
      double strength = sum > 0 && !chart->styles[held[i]].hidden
                            ? get_strength (self, held[i], sum / n_rows, sum / total)
                            : 0;

      if (strength > shade.strength)
        shade = (MgShade){ held[i], strength };
    }
  return shade;
}

static void
shade_strip (MgChart *chart, const MgStrip *strip, MgShade *shades, gpointer data)
{
  Map *self = data;

  for (gsize i = strip->first_block; i < strip->end_block; i++)
    spread_block (self, &chart->analysis->blocks[i]);
  for (guint slice = 0; slice < self->model->n_slices; slice++)
    shades[slice] = shade_slice (self, chart, slice, strip->n_rows);

  for (guint i = 0; i < self->held->len; i++)
    g_clear_pointer (&self->sums[g_array_index (self->held, guint32, i)], g_free);
  g_array_set_size (self->held, 0);
}

static void
add_legend (MgChart *chart, double strongest, gpointer data)
{
  Map *self = data;
  gboolean by_value = chart->analysis->selection->op->by_value;
  MgPhrase label;

  /* With many values even the dominant one has a small share, which must not wash the map out. */
  self->strongest = self->peaks != NULL ? 1 : CLAMP (ceil (strongest * 10 - 1e-6) / 10, 0.1, 1);
  if (self->peaks != NULL)
    label = mg_phrase_printf ("%s", _ ("From 0 to its highest"));
  else
    label = mg_phrase_printf (by_value ? _ ("Share of the dominant value, 0 to %s")
                                       : _ ("Busy time, 0 to %s"),
                              mg_format_percent (self->strongest).text);
  mg_legend_add_values (chart);
  if (strongest > 0)
    mg_legend_add_key (chart, label.text, MG_SWATCH_RAMP,
                       by_value ? chart->theme.dim_ink : mg_chart_get_color (chart, MG_NONE));
}

static MgColor
get_color (const MgChart *chart, MgShade shade, gpointer data)
{
  const Map *self = data;

  if (shade.value == MG_NONE)
    return chart->theme.panel;
  return mg_color_mix (chart->theme.panel, chart->styles[shade.value].color,
                       LEAST_TINT + (1 - LEAST_TINT) * fmin (shade.strength / self->strongest, 1));
}

static void
add_label (MgChart *chart, const MgBlock *block, const MgRect *box, MgColor ground, gpointer data)
{
  const Map *self = data;
  MgShade shade = shade_block (chart, block, data);
  const MgAmount *amount = block->amounts;
  MgPhrase size = mg_format_percent (shade.strength);

  if (shade.value == MG_NONE)
    return;
  while (amount->value != shade.value)
    amount++;
  if (self->quantity == MG_QUANTITY_FRACTION)
    size = mg_format_percent (amount->amount / count_cells (block));
  else if (self->quantity == MG_QUANTITY_LEVEL)
    size = mg_format_amount (amount->amount / count_cells (block),
                             self->model->axes[self->model->values[shade.value].axis].unit);
  if (chart->analysis->selection->op->by_value)
    mg_chart_label_box (chart, box, ground, chart->styles[shade.value].label, size.text);
  else
    mg_chart_label_box (chart, box, ground, size.text, NULL);
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  static const MgPainter painter = { shade_block, shade_strip, add_legend, get_color, add_label };
  const MgModel *model = chart->analysis->model;
  MgQuantity quantity = chart->analysis->selection->op->quantity;
  g_autofree double **sums = g_new0 (double *, model->n_values);
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree double *peaks = NULL;

  mg_legend_style_values (chart);
  if (quantity == MG_QUANTITY_LEVEL || quantity == MG_QUANTITY_FRACTION)
    peaks = measure_peaks (chart);
  mg_mosaic_lay_out (chart, &painter, &(Map){ model, quantity, peaks, 1, sums, held });
  return TRUE;
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = mg_mosaic_free,
  .pick = mg_mosaic_pick,
  .move = mg_mosaic_move,
  .describe = mg_mosaic_describe,
};

const MgView mg_view_map = {
  .name = "map",
  .label = N_ ("Space-time map"),
  .summary = N_ ("What each group of producers does, and when"),
  .flags = MG_VIEW_SPACE_OPERATOR | MG_VIEW_SPACE_TIME | MG_VIEW_TIME_AXIS | MG_VIEW_ROWS,
  .class = &class,
};
