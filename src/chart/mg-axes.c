/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-axes.h"

#include <glib/gi18n.h>

#include "chart/mg-caption.h"
#include "chart/mg-legend.h"

/* Below this many lines of text, a chart drops the titles of its axes. */
#define LEAST_LINES_FOR_TITLES 9

static double
get_line_height (const MgChart *chart)
{
  return mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL);
}

static double
get_gap (const MgChart *chart)
{
  return round (0.55 * chart->theme.em);
}

static gboolean
has_room_for_titles (const MgChart *chart)
{
  return chart->spec.height >= LEAST_LINES_FOR_TITLES * get_line_height (chart);
}

/* On screen, a unit on each label saves the line that a title would take. */
static gboolean
has_x_title (const MgChart *chart, const MgScale *x)
{
  if (x != NULL)
    return x->title != NULL && has_room_for_titles (chart);
  return (chart->spec.look.caption && has_room_for_titles (chart)) ||
         mg_ticks_need_origin (&chart->time_format, chart->spec.start, chart->spec.end);
}

static void
take_foot (MgRect *area, double height, double gap)
{
  if (height > 0)
    area->height -= height + gap;
}

double
mg_axes_get_margin (const MgChart *chart)
{
  return fmin (round (chart->theme.em * (chart->spec.look.caption ? 1.4 : 0.92)),
               floor (chart->spec.width / 20));
}

MgRect
mg_axes_lay_out_frame (MgChart *chart, const MgScale *x)
{
  const MgChartSpec *spec = &chart->spec;
  double gap = get_gap (chart);
  double side = mg_axes_get_margin (chart);
  double end = spec->look.caption ? fmin (side, floor (spec->height / 20)) : gap;
  MgRect body = { side, end, spec->width - 2 * side, spec->height - 2 * end };

  if (spec->look.caption)
    {
      double title = mg_caption_lay_out_title (chart, &body);

      take_foot (&body, title, gap);
      body.y += title > 0 ? title + gap : 0;
      take_foot (&body, mg_caption_lay_out_parameters (chart, &body), gap);
    }
  if (spec->look.legend)
    take_foot (&body, mg_legend_lay_out (chart, &body), gap);
  take_foot (&body, get_line_height (chart), gap + chart->theme.line);
  if (has_x_title (chart, x))
    take_foot (&body, get_line_height (chart), round (gap / 3));
  return body;
}

double
mg_axes_guess_height (const MgChart *chart)
{
  return fmax (chart->spec.height - (chart->spec.look.caption ? 14 : 7) * chart->theme.em,
               chart->spec.height / 3);
}

void
mg_axes_set_plot (MgChart *chart, const MgRect *body, double left, double top)
{
  double x = fmax (body->x + left, chart->spec.plot_left);
  double y = body->y + top;

  chart->plot = mg_theme_snap_box (&chart->theme, x, y, fmax (body->x + body->width, x + 2),
                                   fmax (body->y + body->height, y + 2));
}

static void
make_x_ticks (const MgChart *chart, const MgScale *x, double most, MgTicks *ticks)
{
  if (x != NULL)
    {
      mg_ticks_for_scale (ticks, x, &chart->time_format, most);
      return;
    }
  mg_ticks_for_time (ticks, &chart->time_format, chart->spec.start, chart->spec.end, most);
  for (guint i = 0; i < ticks->n_ticks && !has_x_title (chart, x); i++)
    ticks->ticks[i].label = mg_format_with_unit (ticks->ticks[i].label.text, ticks->unit);
}

/* Labels sit under their ticks, but move in from the chart's edges. Fails when two would touch. */
static gboolean
place_x_labels (MgChart *chart, const MgTicks *ticks, double *lefts)
{
  double inset = mg_axes_get_margin (chart) / 2;
  double taken = -INFINITY;

  for (guint i = 0; i < ticks->n_ticks; i++)
    {
      double width = mg_scene_measure (chart->scene, ticks->ticks[i].label.text, MG_TEXT_SMALL);
      double x = chart->plot.x + ticks->ticks[i].place * chart->plot.width;

      lefts[i] = fmax (inset, fmin (x - width / 2, chart->spec.width - width - inset));
      if (lefts[i] < taken + chart->theme.em || width + 2 * inset > chart->spec.width)
        return FALSE;
      taken = lefts[i] + width;
    }
  return TRUE;
}

static MgPhrase
write_time_title (const MgTicks *ticks)
{
  MgPhrase title = mg_format_title (_ ("Time"), ticks->unit);

  if (ticks->origin.text[0] == '\0')
    return title;
  /* Translators: the title of an axis and what it counts from: "Time (ms) since 1700000000 s". */
  return mg_phrase_printf (_ ("%s since %s"), title.text, ticks->origin.text);
}

void
mg_axes_add_x (MgChart *chart, const MgScale *x)
{
  const MgTheme *theme = &chart->theme;
  const MgRect *plot = &chart->plot;
  double foot = plot->y + plot->height;
  double top = foot + theme->line + get_gap (chart);
  double most = fmax (plot->width / (4.6 * theme->em), 2.5);
  double lefts[MG_MAX_TICKS] = { 0 };
  MgTicks ticks;

  for (make_x_ticks (chart, x, most, &ticks); !place_x_labels (chart, &ticks, lefts);)
    {
      most *= 0.7;
      make_x_ticks (chart, x, most, &ticks);
      if (most < 0.5)
        ticks.n_ticks = 0;
    }

  mg_scene_add_box (chart->scene, &(MgRect){ plot->x, foot, plot->width, theme->line },
                    theme->rule);
  for (guint i = 0; i < ticks.n_ticks; i++)
    {
      double at = plot->x + ticks.ticks[i].place * plot->width - theme->line / 2;

      at = mg_theme_snap (theme, CLAMP (at, plot->x, plot->x + plot->width - theme->line));
      mg_scene_add_box (chart->scene, &(MgRect){ at, foot, theme->line, round (0.4 * theme->em) },
                        theme->rule);
      mg_scene_add_label (chart->scene, &(MgLabel){ ticks.ticks[i].label.text, MG_TEXT_SMALL,
                                                    theme->dim_ink, lefts[i], top });
    }
  if (has_x_title (chart, x))
    mg_scene_add_label (chart->scene,
                        &(MgLabel){ x != NULL ? x->title : write_time_title (&ticks).text,
                                    MG_TEXT_SMALL, theme->dim_ink, plot->x + plot->width / 2,
                                    top + get_line_height (chart) + round (get_gap (chart) / 3),
                                    0.5, 0, plot->width });
}

static void
make_y_ticks (const MgChart *chart, const MgScale *y, double height, MgTicks *ticks)
{
  double pitch = get_line_height (chart) + 2;
  double most = fmin (fmax (height / (3.2 * pitch), 4.5), height / (1.2 * pitch));

  mg_ticks_for_scale (ticks, y, &chart->time_format, fmin (most, 10));
  if (most < 1)
    ticks->n_ticks = 0;

  /* A full stack of producers ends at their number, which says more than a round one. */
  if (y->kind == MG_SCALE_NUMBER && !y->logarithmic && y->max == floor (y->max) && y->max > 1 &&
      y->max < 1e4 && ticks->n_ticks > 0 && ticks->n_ticks < MG_MAX_TICKS &&
      ticks->ticks[ticks->n_ticks - 1].place < 1 - 1e-6)
    {
      double rest = 1 - ticks->ticks[ticks->n_ticks - 1].place;

      if (rest * height < 1.2 * pitch || rest * ticks->n_ticks < 0.55)
        ticks->n_ticks--;
      ticks->ticks[ticks->n_ticks++] = (MgTick){ 1, mg_format_fixed (y->max, 0) };
    }
}

double
mg_axes_measure_y (MgChart *chart, const MgScale *y, double height)
{
  /* The floor keeps the plot still as the labels change. */
  double width = fmin (2 * chart->theme.em, chart->spec.width / 12);
  MgTicks ticks;

  make_y_ticks (chart, y, height, &ticks);
  for (guint i = 0; i < ticks.n_ticks; i++)
    width = fmax (width, mg_scene_measure (chart->scene, ticks.ticks[i].label.text, MG_TEXT_SMALL));
  return width + get_gap (chart);
}

double
mg_axes_measure_y_title (const MgChart *chart, const MgScale *y)
{
  double line = get_line_height (chart);

  return ceil (line / 2) + (y->title != NULL && has_room_for_titles (chart) ? line + 1 : 0);
}

MgRect
mg_axes_add_y (MgChart *chart, const MgScale *y, const MgRect *panel)
{
  const MgTheme *theme = &chart->theme;
  MgRect title = { panel->x, panel->y - mg_axes_measure_y_title (chart, y), 0, 0 };
  double gap = get_gap (chart);
  MgTicks ticks;

  make_y_ticks (chart, y, panel->height, &ticks);
  for (guint i = 0; i < ticks.n_ticks; i++)
    {
      double at = mg_theme_snap (theme, panel->y + (1 - ticks.ticks[i].place) * panel->height);
      double stub = round (gap / 2);

      mg_scene_add_box (chart->scene, &(MgRect){ panel->x, at, panel->width, theme->line },
                        theme->grid);
      mg_scene_add_box (chart->scene, &(MgRect){ panel->x - stub, at, stub, theme->line },
                        theme->rule);
      mg_scene_add_label (chart->scene, &(MgLabel){ ticks.ticks[i].label.text, MG_TEXT_SMALL,
                                                    theme->dim_ink, panel->x - gap, at, 1, 0.5 });
    }
  if (y->title == NULL || !has_room_for_titles (chart))
    return title;
  return mg_scene_add_label (chart->scene, &(MgLabel){ y->title, MG_TEXT_SMALL, theme->dim_ink,
                                                       title.x, title.y, 0, 0, panel->width });
}

void
mg_axes_lay_out (MgChart *chart, const MgScale *x, const MgScale *y)
{
  MgRect body = mg_axes_lay_out_frame (chart, x);
  double top = y != NULL ? mg_axes_measure_y_title (chart, y) : 0;

  mg_axes_set_plot (chart, &body, y != NULL ? mg_axes_measure_y (chart, y, body.height - top) : 0,
                    top);
  if (y != NULL)
    mg_axes_add_y (chart, y, &chart->plot);
  mg_axes_add_x (chart, x);
}
