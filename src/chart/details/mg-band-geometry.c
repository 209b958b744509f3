/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the bands of the timeline go. */

#include "chart/details/mg-bands.h"

#define MOST_UNIT_EMS 6
/* Of the height, the most for the gaps between the groups of a level, and for collapsed groups. */
#define GAP_SHARE 0.12
#define FOLD_SHARE 0.6
/* In line widths. */
#define LEAST_TALL_HEIGHT 7
#define LEAST_GAPPED_HEIGHT 5
#define LEAST_STEP 2
#define MOST_FOOT 3

static double
get_heading_height (const MgChart *chart)
{
  return mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL) + round (0.3 * chart->theme.em);
}

/* What a group takes whatever the weights: a gap above it, or if it is shut a line for its name. */
static double
get_fixed_height (const MgBand *band, const MgChart *chart, guint n_spaced)
{
  if (band->kind == MG_BAND_LANE || (band->indent >= n_spaced && band->node != MG_NONE))
    return 0;
  if (band->kind == MG_BAND_FOLD || band->node == MG_NONE)
    return get_heading_height (chart);
  return (band->indent == 0 ? 4 : 2) * chart->theme.line;
}

/* The height of a band of weight 1. Sets how many levels of groups have room to be set apart. */
static double
measure_unit (const MgBands *self, const MgChart *chart, double height, guint *n_spaced)
{
  double needs[MG_MOST_TIERS] = { 0 };
  double folds[MG_MOST_TIERS] = { 0 };
  double taken = 0;
  double weight = 0;

  for (guint i = 0; i < self->bands->len; i++)
    {
      const MgBand *band = mg_bands_get (self, i);

      weight += band->weight;
      if (band->node == MG_NONE)
        taken += get_fixed_height (band, chart, 0);
      else if (band->indent < MG_MOST_TIERS)
        (band->kind == MG_BAND_FOLD ? folds : needs)[band->indent] +=
            get_fixed_height (band, chart, MG_MOST_TIERS);
    }
  for (*n_spaced = 0; *n_spaced < MG_MOST_TIERS; ++*n_spaced)
    {
      if (needs[*n_spaced] > GAP_SHARE * height || taken + folds[*n_spaced] > FOLD_SHARE * height)
        break;
      taken += needs[*n_spaced] + folds[*n_spaced];
    }
  return CLAMP ((height - taken) / weight, 0, MOST_UNIT_EMS * chart->theme.em);
}

double
mg_bands_measure_unit (const MgBands *self, const MgChart *chart, double height)
{
  guint n_spaced;

  return measure_unit (self, chart, height, &n_spaced);
}

gboolean
mg_band_is_tall (const MgBand *self, const MgTheme *theme)
{
  return self->height >= LEAST_TALL_HEIGHT * theme->line;
}

MgRect
mg_band_get_box (const MgBand *self, const MgChart *chart, guint32 depth)
{
  const MgTheme *theme = &chart->theme;
  guint level = MIN (depth, self->n_levels - 1);
  double gap = self->height < LEAST_GAPPED_HEIGHT * theme->line
                   ? 0
                   : CLAMP (floor (self->height / 10), theme->line, 4 * theme->line);
  double foot = self->step > LEAST_STEP * theme->line ? MIN (level, MOST_FOOT) * theme->line : 0;
  double top = self->top + level * self->step;

  return mg_theme_snap_box (theme, chart->plot.x, top, chart->plot.x + chart->plot.width,
                            fmax (self->bottom - gap - foot, top + 1 / theme->scale));
}

static void
choose_levels (MgBand *band, const MgLane *lane, const MgChart *chart)
{
  const MgTheme *theme = &chart->theme;
  double height = mg_band_get_box (band, chart, 0).height;
  double titled = get_heading_height (chart) - theme->line;

  if (lane == NULL || lane->n_tracks < 2 || !mg_band_is_tall (band, theme))
    return;
  band->n_levels = fmin (lane->n_tracks, floor (height / (LEAST_STEP * theme->line)) - 1);
  band->step = fmin ((height - MOST_FOOT * theme->line) / band->n_levels, titled);
  /* Where no name fits a step, the innermost states can have the room. */
  if (band->step < theme->em)
    band->step = fmax (0.6 * height / band->n_levels, LEAST_STEP * theme->line);
}

static void
set_rows (const MgBands *self, MgChart *chart)
{
  const MgChartSpec *spec = &chart->spec;
  double *tops = chart->row_tops = g_new (double, spec->n_rows + 1);

  tops[0] = chart->plot.y;
  for (guint i = 0; i < self->bands->len; i++)
    {
      const MgBand *band = mg_bands_get (self, i);

      for (guint k = 1; k <= band->n_rows && band->kind != MG_BAND_HEADING; k++)
        tops[band->first_row - spec->first_row + k] =
            band->top + (band->bottom - band->top) * k / band->n_rows;
    }
}

static void
set_middles (MgBands *self, const MgChart *chart, double unit)
{
  const MgProducerTree *tree = chart->analysis->tree;
  const MgChartSpec *spec = &chart->spec;
  const MgTrace *trace = chart->trace;
  double *middles = self->middles = g_new (double, trace->n_containers);

  for (guint32 c = 0; c < trace->n_containers; c++)
    middles[c] = NAN;
  /* Rows out of view go on above and below, so that arrows lean the way they would. */
  for (guint row = 0; row < tree->n_rows; row++)
    middles[mg_producer_tree_get_container (tree, row)] =
        row < spec->first_row ? chart->plot.y - unit * (spec->first_row - row - 0.5)
                              : chart->plot.y + chart->plot.height +
                                    unit * (row + 0.5 - spec->first_row - spec->n_rows);

  for (guint i = 0; i < self->bands->len; i++)
    {
      const MgBand *band = mg_bands_get (self, i);
      MgRect box = mg_band_get_box (band, chart, 0);

      if (band->is_named)
        middles[band->container] = box.y + box.height / 2;
      for (guint k = 0; k < band->n_rows && band->kind == MG_BAND_FOLD; k++)
        middles[mg_producer_tree_get_container (tree, band->first_row + k)] =
            box.y + box.height / 2;
    }

  /* A process that has no band stands where its first thread does. */
  for (guint32 c = trace->n_containers - 1; c-- > 1;)
    for (guint32 child = c + 1; child < trace->containers[c].subtree_end && isnan (middles[c]);
         child = trace->containers[child].subtree_end)
      middles[c] = middles[child];
}

void
mg_bands_place (MgBands *self, MgChart *chart)
{
  guint n_spaced;
  double unit = measure_unit (self, chart, chart->plot.height, &n_spaced);
  double foot = chart->plot.y + chart->plot.height;
  double y = chart->plot.y;

  for (guint i = 0; i < self->bands->len; i++)
    {
      MgBand *band = mg_bands_get (self, i);

      band->height = band->weight * unit + get_fixed_height (band, chart, n_spaced);
      band->height = fmin (band->height, foot - y);

      band->top = mg_theme_snap (&chart->theme, y);
      y += band->height;
      band->bottom = mg_theme_snap (&chart->theme, y);
      choose_levels (band, mg_bands_get_lane (self, band), chart);
    }
  set_rows (self, chart);
  set_middles (self, chart, unit);
}

guint
mg_bands_find (const MgBands *self, double y)
{
  guint low = 0;
  guint high = self->bands->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (mg_bands_get (self, middle)->bottom <= y)
        low = middle + 1;
      else
        high = middle;
    }
  return low < self->bands->len && y >= mg_bands_get (self, low)->top ? low : MG_NONE;
}
