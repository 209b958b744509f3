/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-legend.h"
#include "chart/mg-mosaic.h"
#include "chart/views/mg-views.h"

/* The ramp ends no lower than this, so that mere noise never looks alarming. */
#define LEAST_TOP 0.3

/* The painter's data is the deviation at which the ramp ends. */

static MgShade
shade_block (MgChart *chart, const MgBlock *block, gpointer data)
{
  return (MgShade){ MG_NONE, block->deviation };
}

/* The highest and not the mean, so that one culprit among thousands still shows. */
static void
shade_strip (MgChart *chart, const MgStrip *strip, MgShade *shades, gpointer data)
{
  for (guint slice = 0; slice < chart->analysis->model->n_slices; slice++)
    shades[slice] = (MgShade){ MG_NONE };
  for (gsize i = strip->first_block; i < strip->end_block; i++)
    {
      const MgBlock *block = &chart->analysis->blocks[i];

      for (guint slice = block->first; slice <= block->last; slice++)
        shades[slice].strength = MAX (shades[slice].strength, block->deviation);
    }
}

static void
add_legend (MgChart *chart, double strongest, gpointer data)
{
  double *top = data;

  *top = CLAMP (ceil (strongest * 10) / 10, LEAST_TOP, 1);
  mg_legend_add_key (chart,
                     mg_phrase_printf (_ ("Distance from the mean producer, 0 to %s"),
                                       mg_format_percent (*top).text)
                         .text,
                     MG_SWATCH_HEAT, mg_theme_get_heat (&chart->theme, 1));
}

static MgColor
get_color (const MgChart *chart, MgShade shade, gpointer data)
{
  double amount = shade.strength / *(const double *) data;

  /* A culprit draws the mean after it, so its victims deviate a little too: keep them quiet. */
  return mg_theme_get_heat (&chart->theme, amount * sqrt (amount));
}

static void
add_label (MgChart *chart, const MgBlock *block, const MgRect *box, MgColor ground, gpointer data)
{
  MgPhrase percent = mg_format_percent (block->deviation);
  g_autofree char *text = NULL;

  if (block->deviation < *(const double *) data / 3)
    return;
  if (block->excess_value != MG_NONE && chart->analysis->selection->op->by_value)
    /* Translators: what some producers have more of than the rest; %s is a value's name. */
    text = g_strdup_printf (_ ("more %s"), chart->styles[block->excess_value].label);
  mg_chart_label_box (chart, box, ground, text != NULL ? text : percent.text,
                      text != NULL ? percent.text : NULL);
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  static const MgPainter painter = { shade_block, shade_strip, add_legend, get_color, add_label };
  double top = 1;

  mg_legend_style_values (chart);
  mg_mosaic_lay_out (chart, &painter, &top);
  /* Parts come by node, so if the last holds every row, all do. */
  if (chart->analysis->blocks[chart->analysis->n_blocks - 1].n_rows ==
          chart->analysis->tree->n_rows &&
      chart->analysis->tree->n_rows > 1)
    mg_chart_add_notice (chart, _ ("No producer stands apart at this level of detail"));
  return TRUE;
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = mg_mosaic_free,
  .pick = mg_mosaic_pick,
  .move = mg_mosaic_move,
  .describe = mg_mosaic_describe,
};

const MgView mg_view_deviation = {
  .name = "deviation",
  .label = N_ ("Deviation"),
  .summary = N_ ("How far each group of producers is from the rest, and when"),
  .flags = MG_VIEW_SPACE_OPERATOR | MG_VIEW_SPACE_TIME | MG_VIEW_TIME_AXIS | MG_VIEW_ROWS,
  .class = &class,
};
