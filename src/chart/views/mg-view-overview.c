/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-stacks.h"
#include "chart/views/mg-views.h"

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  const MgChartSpec *spec = &chart->spec;
  /* The frame of the zoomed range goes around the plot. */
  double rim = 2 * chart->theme.line;

  mg_axes_set_plot (chart,
                    &(MgRect){ 0, 0, spec->width - mg_axes_get_margin (chart), spec->height - rim },
                    mg_axes_get_margin (chart), rim);
  mg_scene_add_box (chart->scene, &chart->plot, chart->theme.panel);
  mg_stacks_lay_out_sketch (chart);
  return TRUE;
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = mg_stacks_free,
};

const MgView mg_view_overview = {
  .name = "overview",
  .label = N_ ("Overview"),
  .summary = N_ ("The whole trace, slice by slice"),
  .flags = MG_VIEW_ANY_DIMENSION | MG_VIEW_TIME_AXIS | MG_VIEW_UNLISTED,
  .class = &class,
};
