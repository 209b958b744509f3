/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/views/mg-views.h"

typedef enum
{
  INFORMATION,
  COMPLEXITY,
  N_CURVES
} Curve;

/* The state is the x of each level, which falls as the index rises.
 *
 * Levels are placed by the logarithm of their parts: the few coarse ones that people choose among
 * get the room, and none moves as more are found. */

static const MgLevel *
get_level (const MgChart *chart, guint index)
{
  return &g_array_index (chart->analysis->levels, MgLevel, index);
}

static double
get_share (const MgChart *chart, guint index, Curve curve)
{
  const MgPartition *partition = chart->analysis->partition;
  const MgLevel *level = get_level (chart, index);
  double share;

  if (curve == INFORMATION)
    share = partition->total_loss > 0 ? 1 - level->loss / partition->total_loss : 1;
  else
    share = partition->total_gain > 0 ? 1 - level->gain / partition->total_gain : 0;
  return CLAMP (share, 0, 1);
}

static MgColor
get_color (const MgChart *chart, Curve curve)
{
  if (curve == INFORMATION)
    return chart->theme.accent;
  return chart->spec.look.dark ? 0xF0A24B : 0xD9730D;
}

static MgPoint
get_point (const MgChart *chart, guint index, Curve curve)
{
  const double *xs = chart->state;

  return (MgPoint){ xs[index],
                    chart->plot.y + chart->plot.height * (1 - get_share (chart, index, curve)) };
}

static void
add_dot (MgChart *chart, MgPoint point, double radius, MgColor color)
{
  MgRect box = { point.x - radius, point.y - radius, 2 * radius, 2 * radius };

  mg_scene_add_rounded_box (chart->scene, &box, radius, color);
}

static void
add_curve (MgChart *chart, Curve curve)
{
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (MgPoint));
  guint n_levels = chart->analysis->levels->len;
  double line = chart->theme.line;
  double foot = chart->plot.y + chart->plot.height;
  MgColor color = get_color (chart, curve);
  const MgPoint *points;
  guint n_points;

  for (guint i = 0; i < n_levels; i++)
    {
      MgPoint point = get_point (chart, i, curve);

      if (i == 0 || i == n_levels - 1 ||
          g_array_index (kept, MgPoint, kept->len - 1).x - point.x >= 1)
        g_array_append_val (kept, point);
    }
  n_points = kept->len;
  g_array_append_vals (kept, &(MgPoint){ get_point (chart, n_levels - 1, curve).x, foot }, 1);
  g_array_append_vals (kept, &(MgPoint){ get_point (chart, 0, curve).x, foot }, 1);
  points = (const MgPoint *) kept->data;

  if (curve == INFORMATION)
    mg_scene_add_polygon (chart->scene, points, kept->len, color, 0.1);
  mg_scene_add_line (chart->scene, points, n_points, 2 * line, FALSE, color);
  for (guint i = n_points; i-- > 0 && (i == 0 || points[i - 1].x - points[i].x > 7 * line);)
    add_dot (chart, points[i], 2.5 * line, color);
}

static void
mark_present_level (MgChart *chart)
{
  const MgTheme *theme = &chart->theme;
  guint level = chart->analysis->level;
  double x = mg_theme_snap (theme, get_point (chart, level, INFORMATION).x - theme->line / 2);

  mg_scene_add_box (chart->scene, &(MgRect){ x, chart->plot.y, theme->line, chart->plot.height },
                    theme->dim_ink);
  for (int curve = N_CURVES - 1; curve >= 0; curve--)
    {
      MgPoint point = { x + theme->line / 2, get_point (chart, level, curve).y };

      add_dot (chart, point, 4 + 2 * theme->line, theme->background);
      add_dot (chart, point, 3.5 + theme->line, get_color (chart, curve));
    }
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  guint n_levels = chart->analysis->levels->len;
  double *xs = chart->state = g_new (double, n_levels);
  MgScale parts = { MG_SCALE_WHOLE, 1, 2, TRUE, _ ("Parts") };
  MgScale shares = { MG_SCALE_PERCENT, 0, 1 };
  double most = 1;

  for (guint i = 0; i < n_levels; i++)
    parts.max = fmax (parts.max, get_level (chart, i)->n_parts);
  mg_legend_add_key (chart, _ ("Information"), MG_SWATCH_LINE, get_color (chart, INFORMATION));
  mg_legend_add_key (chart, _ ("Complexity"), MG_SWATCH_LINE, get_color (chart, COMPLEXITY));
  mg_axes_lay_out (chart, &parts, &shares);

  /* With entropy as the gain, a finer level can have fewer parts. */
  for (guint i = n_levels; i-- > 0;)
    {
      most = fmax (most, get_level (chart, i)->n_parts);
      xs[i] = mg_scale_get_x (&parts, &chart->plot, most);
    }
  add_curve (chart, COMPLEXITY);
  add_curve (chart, INFORMATION);
  mark_present_level (chart);
  return TRUE;
}

static gboolean
hit_level (const MgChart *chart, gint64 index, MgHit *hit)
{
  MgPoint point;
  double radius = 5 + chart->theme.line;

  if (index < 0 || index >= chart->analysis->levels->len)
    return FALSE;
  point = get_point (chart, index, INFORMATION);
  *hit = MG_HIT_INIT (MG_HIT_LEVEL);
  hit->level = index;
  hit->area = (MgRect){ point.x - radius, point.y - radius, 2 * radius, 2 * radius };
  return TRUE;
}

static gboolean
pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  const double *xs = chart->state;
  guint low = 0;
  guint high = chart->analysis->levels->len - 1;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (x < (xs[middle] + xs[middle + 1]) / 2)
        low = middle + 1;
      else
        high = middle;
    }
  return hit_level (chart, low, hit);
}

static gboolean
move (const MgChart *chart, MgMove to, MgHit *hit)
{
  if (to == MG_MOVE_FIRST || to == MG_MOVE_LAST)
    return hit_level (chart, to == MG_MOVE_FIRST ? chart->analysis->levels->len - 1 : 0, hit);
  return hit_level (chart,
                    (gint64) hit->level + (to == MG_MOVE_LEFT || to == MG_MOVE_DOWN ? 1 : -1), hit);
}

static void
describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgLevel *level = get_level (chart, hit->level);

  mg_tip_add_heading (tip, mg_describe_n_parts (level->n_parts).text, MG_NO_COLOR);
  mg_tip_add_item (tip, _ ("Information"), get_color (chart, INFORMATION),
                   mg_format_percent (get_share (chart, hit->level, INFORMATION)).text);
  mg_tip_add_item (tip, _ ("Complexity"), get_color (chart, COMPLEXITY),
                   mg_format_percent (get_share (chart, hit->level, COMPLEXITY)).text);
  mg_tip_add_fact (tip, "p", mg_format_number (level->p).text);
  if (hit->level == chart->analysis->default_level)
    mg_tip_add_note (tip, _ ("The default level"));
}

static void
trace_outline (const MgChart *chart, cairo_t *cr, const MgHit *hit)
{
  mg_cairo_rounded_box (cr, &hit->area, hit->area.width / 2);
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = g_free,
  .pick = pick,
  .move = move,
  .describe = describe,
  .trace_outline = trace_outline,
};

const MgView mg_view_curves = {
  .name = "curves",
  .label = N_ ("Quality curves"),
  .summary = N_ ("The information and the complexity of each level"),
  .flags = MG_VIEW_ANY_DIMENSION,
  .class = &class,
};
