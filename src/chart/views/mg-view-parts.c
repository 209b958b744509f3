/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-legend.h"
#include "chart/mg-panels.h"
#include "chart/views/mg-views.h"

static void
add_number (MgChart *chart, const MgTimeColumn *column, const MgRect *box, MgColor ground)
{
  const MgSlicing *slicing = chart->analysis->model->slicing;
  double ticks = slicing->edges[column->last + 1] - slicing->edges[column->first];
  MgPhrase number = mg_format_count (column->first_part + 1);
  MgPhrase duration =
      mg_format_duration (&chart->time_format, mg_clock_get_duration (&chart->trace->clock, ticks));
  double em = chart->theme.em;
  MgLabel label = { number.text,
                    box->width > 3 * em ? MG_TEXT_TITLE : MG_TEXT_SMALL,
                    mg_color_get_ink (ground),
                    box->x + box->width / 2,
                    box->y + box->height / 2,
                    0.5,
                    0.5 };

  if (column->n_parts > 1 || box->width < 0.7 * em || box->height < 1.7 * em ||
      mg_scene_measure (chart->scene, label.text, label.style) + 2 > box->width)
    return;
  mg_scene_add_label (chart->scene, &label);
  if (box->height < 5 * em ||
      mg_scene_measure (chart->scene, duration.text, MG_TEXT_SMALL) + em / 2 > box->width)
    return;
  label.text = duration.text;
  label.style = MG_TEXT_SMALL;
  label.y += 1.5 * em;
  mg_scene_add_label (chart->scene, &label);
}

/* With a @panel, the block is filled up to its amount. */
static void
add_block (MgChart *chart, const MgTimeColumn *column, const MgPanel *panel, gboolean is_odd)
{
  const MgTheme *theme = &chart->theme;
  const MgRect *plot = &chart->plot;
  MgColor color = mg_chart_get_color (chart, MG_NONE);
  MgRect box = mg_column_get_box (column, chart, plot->y, plot->y + plot->height);
  MgColor pale = mg_color_mix (theme->background, color, is_odd ? 0.2 : 0.12);
  MgColor strong = mg_color_mix (theme->background, color, is_odd ? 1 : 0.9);
  MgRect filled;

  if (panel == NULL)
    {
      pale = mg_color_mix (theme->background, color, is_odd ? 0.52 : 0.3);
      box.height -= 2 * theme->line;
      mg_scene_add_rounded_box (chart->scene, &box, box.width > theme->em ? theme->em / 3 : 0,
                                pale);
      add_number (chart, column, &box, pale);
      return;
    }
  filled = mg_column_get_box (
      column, chart,
      mg_scale_get_y (&panel->scale, plot, column->n_amounts > 0 ? column->amounts->height : 0),
      plot->y + plot->height);
  box.height -= filled.height;
  mg_scene_add_box (chart->scene, &box, pale);
  mg_scene_add_box (chart->scene, &filled, strong);
  if (filled.height >= box.height)
    add_number (chart, column, &filled, strong);
  else
    add_number (chart, column, &box, pale);
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  GArray *columns = chart->state = mg_columns_new_for_parts (chart);
  g_autoptr (GArray) panels = NULL;
  const MgPanel *panel = NULL;
  guint n_left_out;

  mg_legend_style_values (chart);
  /* An operator with one value has no distribution, so its amounts are shown here. */
  if (!chart->analysis->selection->op->by_value)
    {
      panels = mg_panels_new (chart, columns, 1, &n_left_out);
      panel = &g_array_index (panels, MgPanel, 0);
    }
  mg_axes_lay_out (chart, NULL, panel != NULL ? &panel->scale : NULL);
  for (guint i = 0; i < columns->len; i++)
    add_block (chart, &g_array_index (columns, MgTimeColumn, i), panel, i % 2);
  return TRUE;
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = (GDestroyNotify) g_array_unref,
  .pick = mg_column_view_pick,
  .move = mg_column_view_move,
  .describe = mg_column_view_describe,
};

const MgView mg_view_parts = {
  .name = "parts",
  .label = N_ ("No aggregation"),
  .summary = N_ ("The parts, as numbered blocks"),
  .flags = MG_VIEW_SPACE_OPERATOR | MG_VIEW_TIME_AXIS,
  .class = &class,
};
