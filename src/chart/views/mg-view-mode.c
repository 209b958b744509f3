/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-columns.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/views/mg-views.h"

static const MgAmount *
find_mode (const MgChart *chart, guint index)
{
  const MgTimeColumn *column = &g_array_index ((GArray *) chart->state, MgTimeColumn, index);
  const MgAmount *mode = NULL;

  for (const MgAmount *amount = column->amounts; amount < column->amounts + column->n_amounts;
       amount++)
    if (!chart->styles[amount->value].hidden && (mode == NULL || amount->share > mode->share))
      mode = amount;
  return mode;
}

static void
add_block (MgChart *chart, const MgTimeColumn *column, const MgAmount *mode)
{
  const MgValueStyle *style = &chart->styles[mode->value];
  double foot = chart->plot.y + chart->plot.height;
  double level = foot - mode->share * chart->plot.height;
  MgRect rest = mg_column_get_box (column, chart, chart->plot.y, level);
  MgRect box = mg_column_get_box (column, chart, level, foot);
  MgColor pale = mg_color_mix (chart->theme.background, style->color, 0.2);
  gboolean is_low = box.height < fmin (rest.height, 4 * chart->theme.em);

  mg_scene_add_box (chart->scene, &rest, pale);
  mg_scene_add_box (chart->scene, &box, style->color);
  mg_chart_label_box (chart, is_low ? &rest : &box, is_low ? pale : style->color, style->label,
                      mg_format_percent (mode->share).text);
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  MgScale shares = { MG_SCALE_PERCENT, 0, 1, .title = _ ("Share of the dominant value") };
  GArray *columns = chart->state = mg_columns_new_for_parts (chart);
  g_autofree const MgAmount **modes = g_new (const MgAmount *, columns->len);
  gboolean is_empty = TRUE;

  mg_legend_style_values (chart);
  for (guint i = 0; i < columns->len; i++)
    {
      modes[i] = find_mode (chart, i);
      if (modes[i] != NULL)
        chart->styles[modes[i]->value].seen = TRUE;
      is_empty &= modes[i] == NULL;
    }
  mg_legend_add_values (chart);
  mg_axes_lay_out (chart, NULL, &shares);

  for (guint i = 0; i < columns->len; i++)
    if (modes[i] != NULL)
      add_block (chart, &g_array_index (columns, MgTimeColumn, i), modes[i]);
  if (is_empty)
    mg_chart_add_empty_notice (chart);
  return TRUE;
}

static void
describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgAmount *mode = find_mode (chart, hit->item[0]);

  if (mode != NULL)
    {
      mg_tip_add_heading (tip, chart->styles[mode->value].label, chart->styles[mode->value].color);
      mg_describe_amount (chart, mode, tip);
    }
  mg_column_view_describe (chart, hit, tip);
}

static const MgViewClass class = {
  .get_objection = mg_view_check_comparable,
  .lay_out = lay_out,
  .free_state = (GDestroyNotify) g_array_unref,
  .pick = mg_column_view_pick,
  .move = mg_column_view_move,
  .describe = describe,
};

const MgView mg_view_mode = {
  .name = "mode",
  .label = N_ ("Dominant state"),
  .summary = N_ ("The state that takes most of each part"),
  .flags = MG_VIEW_SPACE_OPERATOR | MG_VIEW_TIME_AXIS,
  .class = &class,
};
