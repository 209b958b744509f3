/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/mg-mosaic.h"
#include "chart/views/mg-views.h"

/* Even the weakest part shows its hue. */
#define LEAST_TINT 0.22

typedef struct
{
  const MgModel *model;
  MgQuantity quantity;
  guint axis; /* variables of different units cannot share the map */
  double strongest;

  /* For folds: the amounts of each value that a strip holds, slice by slice. */
  double **sums;
  GArray *held;
} Map;

static gboolean
is_drawn (const Map *self, const MgChart *chart, guint32 value)
{
  return !chart->styles[value].hidden && self->model->values[value].axis == self->axis;
}

/* A use of a capacity if there is one, or else the first that is not hidden. */
static guint
choose_axis (const MgChart *chart)
{
  const MgModel *model = chart->analysis->model;
  guint first = MG_NONE;

  for (guint32 i = 0; i < model->n_values; i++)
    if (!chart->styles[i].hidden)
      {
        if (model->axes[model->values[i].axis].capacity != NULL)
          return model->values[i].axis;
        first = MIN (first, model->values[i].axis);
      }
  return first;
}

/* Whether strengths are amounts, to be set against the highest, and not shares. */
static gboolean
is_relative (const Map *self)
{
  return self->quantity == MG_QUANTITY_LEVEL || self->quantity == MG_QUANTITY_FRACTION;
}

/* Time counts against all the time there is, so that a part that is mostly idle looks it. */
static double
get_strength (const Map *self, double amount, double share, double n_cells)
{
  if (self->quantity == MG_QUANTITY_TIME)
    return fmin (amount / n_cells / mg_model_get_slice_duration (self->model), 1);
  return is_relative (self) ? amount / n_cells : share;
}

static const MgAmount *
find_dominant (const Map *self, const MgChart *chart, const MgBlock *block)
{
  return mg_chart_find_dominant (chart, self->axis, block->amounts, block->n_amounts);
}

static MgShade
shade_block (MgChart *chart, const MgBlock *block, gpointer data)
{
  const MgAmount *dominant = find_dominant (data, chart, block);

  if (dominant == NULL)
    return (MgShade){ MG_NONE };
  return (MgShade){ dominant->value,
                    get_strength (data, fabs (dominant->amount), dominant->share,
                                  (double) block->n_rows * (block->last - block->first + 1)) };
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

static void
shade_strip (MgChart *chart, const MgStrip *strip, MgShade *shades, gpointer data)
{
  Map *self = data;

  for (gsize i = strip->first_block; i < strip->end_block; i++)
    spread_block (self, &chart->analysis->blocks[i]);

  for (guint slice = 0; slice < self->model->n_slices; slice++)
    {
      double largest = 0, total = 0;

      shades[slice] = (MgShade){ MG_NONE };
      for (guint i = 0; i < self->held->len; i++)
        {
          guint32 value = g_array_index (self->held, guint32, i);

          total += self->sums[value][slice];
          if (self->sums[value][slice] > largest && is_drawn (self, chart, value))
            {
              largest = self->sums[value][slice];
              shades[slice].value = value;
            }
        }
      if (largest > 0)
        shades[slice].strength = get_strength (self, largest, largest / total, strip->n_rows);
    }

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
  self->strongest =
      is_relative (self) ? strongest : CLAMP (ceil (strongest * 10 - 1e-6) / 10, 0.1, 1);
  mg_legend_add_values (chart);
  if (strongest == 0)
    return;
  if (is_relative (self))
    label =
        mg_phrase_printf (_ ("Up to %s for each producer"),
                          mg_format_amount (strongest, self->model->axes[self->axis].unit).text);
  else
    label = mg_phrase_printf (by_value ? _ ("Share of the dominant value, 0 to %s")
                                       : _ ("Busy time, 0 to %s"),
                              mg_format_percent (self->strongest).text);
  mg_legend_add_key (chart, label.text, MG_SWATCH_RAMP,
                     by_value ? chart->theme.dim_ink : mg_chart_get_color (chart, MG_NONE));
}

static MgColor
get_color (const MgChart *chart, MgShade shade, gpointer data)
{
  const Map *self = data;

  if (shade.value == MG_NONE || shade.strength == 0)
    return chart->theme.panel;
  return mg_color_mix (chart->theme.background, chart->styles[shade.value].color,
                       LEAST_TINT + (1 - LEAST_TINT) * shade.strength / self->strongest);
}

static void
add_label (MgChart *chart, const MgBlock *block, const MgRect *box, MgColor ground, gpointer data)
{
  const Map *self = data;
  MgShade shade = shade_block (chart, block, data);
  MgPhrase size;

  if (shade.value == MG_NONE)
    return;
  size =
      is_relative (self)
          ? mg_format_amount (copysign (shade.strength, find_dominant (self, chart, block)->amount),
                              self->model->axes[self->axis].unit)
          : mg_format_percent (shade.strength);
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
  g_autofree double **sums = g_new0 (double *, model->n_values);
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (guint32));
  Map self = { model, chart->analysis->selection->op->quantity, .sums = sums, .held = held };

  mg_legend_style_values (chart);
  self.axis = choose_axis (chart);
  mg_mosaic_lay_out (chart, &painter, &self);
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
