/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Variables in the timeline. Those of one type share a scale, so that producers can be compared. */

#include <float.h>

#include "chart/details/mg-timeline.h"
#include "chart/mg-color.h"
#include "model/mg-variables.h"

#define AREA_OPACITY 0.35
#define NO_RANGE ((MgRange){ INFINITY, -INFINITY })

static void
widen (MgRange *range, double amount)
{
  range->min = MIN (range->min, amount);
  range->max = MAX (range->max, amount);
}

/* The samples in view are those from the one returned to before @end. */
static gsize
find_samples (const MgChart *chart, const MgLane *lane, gsize *end)
{
  *end = lane->end < chart->spec.start ? 0 : mg_lane_find (lane, chart->spec.end + 1);
  return mg_variable_find_sample (lane, chart->spec.start);
}

MgRange *
mg_bands_dup_ranges (const MgChart *chart)
{
  GPtrArray *lanes = ((const MgTimeline *) chart->state)->bands->lanes;
  MgRange *ranges = g_new0 (MgRange, chart->trace->n_types);

  for (guint l = 0; l < lanes->len; l++)
    {
      const MgLane *lane = lanes->pdata[l];
      MgRange range = ranges[lane->type];
      gsize end;

      if (lane->kind != MG_KIND_VARIABLE)
        continue;
      for (gsize i = find_samples (chart, lane, &end); i < end; i++)
        widen (&range, lane->samples[i].amount);
      ranges[lane->type] = range;
    }
  return ranges;
}

void
mg_shade_variable (MgShader *shader, const MgChart *chart, const MgLane *lane)
{
  const MgTimeline *timeline = chart->state;
  const MgRange *range = &timeline->ranges[lane->type];
  guint32 pixel = timeline->pixels[lane->values[0]];
  double largest = fmax (range->max, -range->min);
  gsize end;

  for (gsize i = find_samples (chart, lane, &end); i < end && largest > 0; i++)
    {
      guint32 strength = 256 * (fabs (lane->samples[i].amount) / largest);

      mg_shader_add_span (shader, lane->samples[i].time, mg_variable_get_sample_end (lane, i),
                          ((pixel & 0xFF00FF) * strength >> 8 & 0xFF00FF) |
                              ((pixel >> 8 & 0xFF00FF) * strength & 0xFF00FF00));
    }
}

/* The least and the most in each column, with the amount that a step comes from. */
static MgRange *
dup_columns (const MgChart *chart, const MgLane *lane, int width)
{
  const MgChartSpec *spec = &chart->spec;
  MgRange *columns = g_new0 (MgRange, width);
  double scale = (double) width / (spec->end - spec->start);
  gsize end;

  for (int x = 0; x < width; x++)
    columns[x] = NO_RANGE;
  for (gsize i = find_samples (chart, lane, &end); i < end; i++)
    {
      int first = (MAX (lane->samples[i].time, spec->start) - spec->start) * scale;
      int last = (MIN (mg_variable_get_sample_end (lane, i), spec->end) - spec->start) * scale;

      for (int x = MIN (first, width - 1); x <= MIN (last, width - 1); x++)
        widen (&columns[x], lane->samples[i].amount);
    }
  return columns;
}

void
mg_band_plot_variable (const MgBand *band, const MgChart *chart, const MgCanvas *canvas)
{
  const MgTimeline *timeline = chart->state;
  const MgLane *lane = mg_bands_get_lane (timeline->bands, band);
  const MgRange *range = &timeline->ranges[lane->type];
  g_autofree MgRange *columns = dup_columns (chart, lane, canvas->width);
  MgColor panel = chart->theme.panel;
  MgColor color = mg_color_mix (panel, timeline->pixels[lane->values[0]] & 0xFFFFFF,
                                timeline->matches != NULL ? MG_FADED_OPACITY : 1);
  guint32 area = mg_pixel_from_color (mg_color_mix (panel, color, AREA_OPACITY));
  MgRect box = mg_band_get_box (band, chart, 0);
  int top = mg_raster_get_y (chart, box.y);
  int bottom = mg_raster_get_y (chart, box.y + box.height);
  int pen = lround (chart->theme.line * chart->theme.scale);
  double half_span = range->max / 2 - range->min / 2;
  double scale = half_span > DBL_MIN * canvas->height ? (bottom - top - pen) / 2.0 / half_span : 0;
  int zero = bottom - pen + lround (range->min * scale);

  mg_canvas_fill (canvas, 0, top, canvas->width, bottom, mg_pixel_from_color (panel));
  for (int x = 0; x < canvas->width; x++)
    if (columns[x].min <= columns[x].max)
      {
        int high = MAX (zero - lround (columns[x].max * scale), top);
        int low = MIN (zero - lround (columns[x].min * scale) + pen, bottom);

        mg_canvas_fill (canvas, x, MIN (high, zero), x + 1, MAX (low, zero + pen), area);
        mg_canvas_fill (canvas, x, high, x + 1, low, mg_pixel_from_color (color));
      }
}

static gboolean
has_scale (const MgChart *chart, const MgBand *band)
{
  const MgLane *lane = mg_bands_get_lane (((const MgTimeline *) chart->state)->bands, band);

  return lane != NULL && lane->kind == MG_KIND_VARIABLE && band->height >= chart->theme.em;
}

static MgPhrase
write_bound (const MgChart *chart, const MgBand *band, gboolean is_max)
{
  const MgTimeline *timeline = chart->state;
  const MgRange *range = &timeline->ranges[mg_bands_get_lane (timeline->bands, band)->type];

  return mg_format_amount (is_max ? range->max : range->min, NULL);
}

double
mg_band_measure_scale (const MgBand *band, MgChart *chart)
{
  if (!has_scale (chart, band))
    return 0;
  return chart->theme.em +
         fmax (
             mg_scene_measure (chart->scene, write_bound (chart, band, TRUE).text, MG_TEXT_SMALL),
             mg_scene_measure (chart->scene, write_bound (chart, band, FALSE).text, MG_TEXT_SMALL));
}

void
mg_band_add_scale (const MgBand *band, MgChart *chart)
{
  const MgTheme *theme = &chart->theme;
  MgRect box = mg_band_get_box (band, chart, 0);
  double stub = 3 * theme->line;

  for (int is_max = box.height < 2 * theme->em; is_max <= 1 && has_scale (chart, band); is_max++)
    {
      double y = is_max ? box.y : box.y + box.height - theme->line;

      mg_scene_add_box (chart->scene, &(MgRect){ box.x - stub, y, stub, theme->line }, theme->rule);
      mg_scene_add_label (chart->scene,
                          &(MgLabel){ write_bound (chart, band, is_max).text, MG_TEXT_SMALL,
                                      theme->dim_ink, box.x - 2 * stub,
                                      y + (is_max ? 0.4 : -0.35) * theme->em, 1, 0.5 });
    }
}
