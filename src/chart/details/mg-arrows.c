/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Messages in the timeline: as many as leave the states in sight. */

#include "chart/details/mg-timeline.h"
#include "chart/mg-color.h"

/* The share of the plot that arrows may cover. */
#define MOST_COVER 0.06
#define MOST_ARROWS 1200
#define MOST_HALOED 150
/* In pixels. */
#define LEAST_LENGTH 7
#define PICK_DISTANCE 3
#define HEAD_EMS 0.5

MgColor
mg_arrows_get_color (const MgChart *chart, gboolean is_backward)
{
  if (is_backward)
    return chart->spec.look.dark ? 0xFF7B63 : 0xC01C28;
  return chart->theme.ink;
}

static gboolean
is_level_with_plot (const MgChart *chart, double y)
{
  return y >= chart->plot.y && y < chart->plot.y + chart->plot.height;
}

/* Narrows [@from, @to], shares of a line, to where @origin + share * @run is from @low to @high. */
static void
clip (double origin, double run, double low, double high, double *from, double *to)
{
  if (run != 0)
    {
      *from = fmax (*from, ((run > 0 ? low : high) - origin) / run);
      *to = fmin (*to, ((run > 0 ? high : low) - origin) / run);
    }
  else if (origin < low || origin > high)
    *to = -1;
}

/* The ends are cut to just outside the plot, as Cairo cannot reach far beyond it. */
gboolean
mg_arrows_get_ends (const MgChart *chart, const MgLink *link, MgPoint ends[2])
{
  const double *middles = ((const MgTimeline *) chart->state)->bands->middles;
  const MgRect *plot = &chart->plot;
  double margin = HEAD_EMS * chart->theme.em;
  double y = middles[link->from];
  double dy = middles[link->to] - y;
  double x, dx, from = 0, to = 1;

  if (isnan (dy) || !(is_level_with_plot (chart, y) || is_level_with_plot (chart, y + dy)))
    return FALSE;
  x = mg_chart_get_x (chart, link->start);
  dx = mg_chart_get_x (chart, link->end) - x;
  clip (x, dx, plot->x - margin, plot->x + plot->width + margin, &from, &to);
  clip (y, dy, plot->y - margin, plot->y + plot->height + margin, &from, &to);
  ends[0] = (MgPoint){ x + from * dx, y + from * dy };
  ends[1] = (MgPoint){ x + to * dx, y + to * dy };
  return from <= to;
}

static double
get_budget (const MgChart *chart)
{
  return MOST_COVER * chart->plot.width * chart->plot.height / chart->theme.line;
}

static double
get_length (const MgPoint ends[2])
{
  double dx = ends[1].x - ends[0].x;
  double dy = ends[1].y - ends[0].y;

  return sqrt (dx * dx + dy * dy);
}

static double
get_cost (const MgLink *link, gpointer data)
{
  const MgChart *chart = data;
  MgPoint ends[2];

  if (!mg_arrows_get_ends (chart, link, ends))
    return -1;
  return get_length (ends) < LEAST_LENGTH
             ? 0
             : fmax (get_length (ends) + chart->theme.em, get_budget (chart) / MOST_ARROWS);
}

static gboolean
seeks_messages (const MgTimeline *timeline)
{
  const MgQuery *matches = timeline->matches;

  for (guint32 v = 0; matches != NULL && v < matches->trace->n_values; v++)
    if (matches->values[v] &&
        matches->trace->types[matches->trace->values[v].type].kind == MG_KIND_LINK)
      return TRUE;
  return FALSE;
}

static void
draw_arrow (const MgChart *chart, cairo_t *cr, const MgLink *link, gboolean has_halo,
            double opacity)
{
  const MgTheme *theme = &chart->theme;
  double dashes[] = { 4 * theme->line, 2.5 * theme->line };
  MgPoint ends[2];
  double head, dx, dy;

  if (!mg_arrows_get_ends (chart, link, ends))
    return;
  head = fmin (HEAD_EMS * theme->em, get_length (ends) / 3);
  dx = (ends[1].x - ends[0].x) * head / get_length (ends);
  dy = (ends[1].y - ends[0].y) * head / get_length (ends);

  cairo_move_to (cr, ends[0].x, ends[0].y);
  cairo_line_to (cr, ends[1].x - dx, ends[1].y - dy);
  if (has_halo)
    {
      mg_color_set_source (cr, theme->background, 0.55 * opacity * opacity);
      cairo_set_line_width (cr, 3 * theme->line);
      cairo_stroke_preserve (cr);
    }
  mg_color_set_source (cr, mg_arrows_get_color (chart, link->end < link->start), opacity);
  cairo_set_line_width (cr, theme->line);
  cairo_set_dash (cr, dashes, link->end < link->start ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);

  cairo_move_to (cr, ends[1].x, ends[1].y);
  cairo_rel_line_to (cr, -dx - 0.45 * dy, -dy + 0.45 * dx);
  cairo_rel_line_to (cr, 0.9 * dy, -0.9 * dx);
  cairo_fill (cr);
}

static void
draw_arrows (cairo_t *cr, gconstpointer data)
{
  const MgChart *chart = data;
  const MgTimeline *timeline = chart->state;
  GPtrArray *links = timeline->messages.links;
  gboolean is_faded = timeline->matches != NULL && !seeks_messages (timeline);
  gboolean is_sample = links->len < timeline->messages.n_in_view;
  double opacity = is_faded ? 0.35 : is_sample && !chart->theme.high_contrast ? 0.7 : 1;

  for (guint i = 0; i < links->len; i++)
    draw_arrow (chart, cr, links->pdata[i], !is_faded && links->len <= MOST_HALOED, opacity);
}

void
mg_arrows_add (MgChart *chart)
{
  MgTimeline *timeline = chart->state;

  timeline->messages =
      mg_link_sample_take (seeks_messages (timeline) ? timeline->matches : timeline->query,
                           get_budget (chart), get_cost, chart);
  mg_scene_add_call (chart->scene, &chart->plot, draw_arrows, chart);
}

const MgLink *
mg_arrows_pick (const MgChart *chart, double x, double y)
{
  GPtrArray *links = ((const MgTimeline *) chart->state)->messages.links;
  const MgLink *nearest = NULL;
  double least = PICK_DISTANCE * chart->theme.line;

  for (guint i = 0; i < links->len; i++)
    {
      MgPoint ends[2];
      double dx, dy, share, distance;

      if (!mg_arrows_get_ends (chart, links->pdata[i], ends))
        continue;
      dx = ends[1].x - ends[0].x;
      dy = ends[1].y - ends[0].y;
      share = CLAMP (((x - ends[0].x) * dx + (y - ends[0].y) * dy) / (dx * dx + dy * dy), 0, 1);
      distance =
          get_length ((MgPoint[]){ { x, y }, { ends[0].x + share * dx, ends[0].y + share * dy } });
      if (distance < least)
        {
          least = distance;
          nearest = links->pdata[i];
        }
    }
  return nearest;
}
