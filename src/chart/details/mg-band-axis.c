/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tree at the left of the timeline. */

#include <glib/gi18n.h>

#include "chart/details/mg-timeline.h"
#include "chart/mg-axes.h"

#define EXPANDER_EMS 1.1
#define MOST_GROUP_EMS 9
#define MOST_NAME_EMS 19
#define MOST_WIDTH_SHARE 0.34
/* Rows differ in the ends of their names, so they may keep this share of a crowded tree. */
#define ROWS_SHARE 0.67
/* The least height that holds a name. */
#define LINE_EMS 0.95

typedef struct
{
  guint band;
  char *text;
} Name;

/* A column for each level of groups, and one for the rows. */
typedef struct
{
  MgChart *chart;
  MgBands *bands;
  GArray *names;
  double lefts[MG_MOST_TIERS + 1];
} Axis;

static void
name_clear (gpointer data)
{
  g_free (((Name *) data)->text);
}

char *
mg_band_dup_name (const MgBand *band, const MgChart *chart)
{
  const MgBands *bands = ((const MgTimeline *) chart->state)->bands;
  const MgProducerNode *node =
      band->node != MG_NONE ? &chart->analysis->tree->nodes[band->node] : NULL;
  const MgLane *lane = mg_bands_get_lane (bands, band);
  GString *name;

  if (band->kind != MG_BAND_LANE && node != NULL)
    return g_strdup (node->name);
  if (band->kind != MG_BAND_LANE)
    /* Translators: those that the operator leaves out; %s is their number. */
    return g_strdup_printf (_ ("Other producers (%s)"), mg_format_count (bands->n_others).text);

  name = g_string_new (chart->trace->containers[band->container].name);
  /* A process's only thread says little without the process. */
  if (node != NULL && band->node > 0 && node->container != MG_NONE &&
      !g_str_equal (node->name, name->str))
    g_string_prepend (g_string_prepend (name, " / "), node->name);
  if (lane != NULL && (lane->kind == MG_KIND_VARIABLE || !band->is_named))
    g_string_append_printf (name, " · %s", chart->trace->types[lane->type].name);
  return g_string_free (name, FALSE);
}

static gboolean
is_others (const MgBand *band)
{
  return band->kind == MG_BAND_HEADING && band->node == MG_NONE;
}

/* Down to the last row of an open group. */
static MgRect
get_extent (const MgChart *chart, const MgBand *band)
{
  MgRect box = mg_band_get_box (band, chart, 0);

  if (band->kind == MG_BAND_HEADING && !is_others (band))
    {
      box.y = band->bottom;
      box.height =
          mg_theme_snap (&chart->theme, mg_chart_get_y (chart, band->first_row + band->n_rows)) -
          box.y;
    }
  return box;
}

/* Where rows are thinner than a line, every so many are named. */
static void
choose_names (Axis *self)
{
  const MgChart *chart = self->chart;
  double line = LINE_EMS * chart->theme.em;
  double rows_end = mg_chart_get_y (chart, chart->spec.first_row + chart->spec.n_rows);
  double taken = -INFINITY;
  guint hanging = MG_NONE;

  for (guint i = 0; i < self->bands->bands->len; i++)
    {
      const MgBand *band = mg_bands_get (self->bands, i);
      double middle = (band->top + band->bottom) / 2;
      guint stride = 1;

      if (band->kind != MG_BAND_LANE)
        {
          if (band->indent >= MG_MOST_TIERS ||
              fmax (band->height, get_extent (chart, band).height) < line)
            continue;
        }
      else if (band->height < line)
        {
          while (stride * band->height < 1.6 * line && stride < G_MAXUINT / 2)
            stride *= 2;
          if (middle < taken || band->first_row % stride != 0 ||
              middle + line > (band->n_rows > 0 ? rows_end : chart->plot.y + chart->plot.height))
            continue;
        }
      if (band->kind == MG_BAND_LANE || is_others (band))
        {
          /* A name that hangs over a band with room for its own gives way. */
          if (band->height >= line && hanging != MG_NONE && middle < taken + line / 4)
            g_array_remove_index (self->names, hanging);
          hanging = band->height < line ? self->names->len : MG_NONE;
          taken = middle + 1.2 * line;
        }
      g_array_append_vals (self->names, &(Name){ i, mg_band_dup_name (band, chart) }, 1);
    }
}

/* Returns the width of them all. */
static double
place_columns (Axis *self, const MgRect *body)
{
  MgChart *chart = self->chart;
  double widths[MG_MOST_TIERS + 1] = { 0 };
  double em = chart->theme.em;
  double room = MOST_WIDTH_SHARE * body->width;
  double groups = 0;
  double rows;
  double squeeze;

  for (guint i = 0; i < self->names->len; i++)
    {
      const Name *name = &g_array_index (self->names, Name, i);
      const MgBand *band = mg_bands_get (self->bands, name->band);
      double width = mg_scene_measure (chart->scene, name->text, MG_TEXT_SMALL);

      if (band->kind == MG_BAND_LANE)
        widths[MG_MOST_TIERS] =
            fmax (widths[MG_MOST_TIERS],
                  fmin (width, MOST_NAME_EMS * em) + em + mg_band_measure_scale (band, chart));
      else if (!is_others (band))
        widths[band->indent] = fmax (widths[band->indent],
                                     fmin (width, MOST_GROUP_EMS * em) + (EXPANDER_EMS + 0.7) * em);
    }
  for (guint i = 0; i < MG_MOST_TIERS; i++)
    groups += widths[i];
  rows = fmin (widths[MG_MOST_TIERS], fmax (room - groups, ROWS_SHARE * room));
  squeeze = fmin (1, (room - rows) / fmax (groups, 1));

  self->lefts[0] = body->x;
  for (guint i = 0; i < MG_MOST_TIERS; i++)
    self->lefts[i + 1] = self->lefts[i] + round (widths[i] * squeeze);
  return ceil (groups * squeeze + rows);
}

static void
add_expander (MgChart *chart, double x, double y, gboolean is_collapsed)
{
  double size = 0.26 * chart->theme.em;
  MgPoint right[] = { { x - size / 2, y - size }, { x + size / 2, y }, { x - size / 2, y + size } };
  MgPoint down[] = { { x - size, y - size / 2 }, { x, y + size / 2 }, { x + size, y - size / 2 } };

  mg_scene_add_line (chart->scene, is_collapsed ? right : down, 3, 1.4 * chart->theme.line, FALSE,
                     chart->theme.dim_ink);
}

static void
add_group (const Axis *self, MgBand *band, const char *text)
{
  MgChart *chart = self->chart;
  const MgTheme *theme = &chart->theme;
  MgRect box = get_extent (chart, band);
  double indent = EXPANDER_EMS * theme->em;
  double y = box.y + fmin (box.height, 1.7 * theme->em) / 2;

  box.x = self->lefts[band->indent];
  box.width = (is_others (band)     ? chart->plot.x + chart->plot.width
               : band->is_collapsed ? chart->plot.x
                                    : self->lefts[band->indent + 1]) -
              box.x - 2 * theme->line;
  box.height -= band->kind == MG_BAND_HEADING ? theme->line : 0;
  if (box.width < indent)
    return;

  band->name_box = box;
  if (!is_others (band))
    mg_scene_add_rounded_box (chart->scene, &box, theme->em / 4, theme->panel);
  add_expander (chart, box.x + 0.55 * indent, y, band->is_collapsed);
  if (box.width > indent + theme->em)
    mg_scene_add_label (chart->scene, &(MgLabel){ text, MG_TEXT_SMALL, theme->ink, box.x + indent,
                                                  y, 0, 0.5, box.width - indent });
}

/* Returns where the pointer finds it. */
static MgRect
add_row (const Axis *self, const MgBand *band, const char *text)
{
  MgChart *chart = self->chart;
  const MgTheme *theme = &chart->theme;
  MgRect box = band->name_box;
  double y = box.y + box.height / 2;
  /* The name of a thin row hangs from it, and so stays within its group. */
  double drop = fmax (0, LINE_EMS * theme->em - band->height) / 2;
  double scale = mg_band_measure_scale (band, chart);
  double room = box.width - 0.5 * theme->em - scale;

  if (room > theme->em)
    mg_scene_add_label (chart->scene,
                        &(MgLabel){ text, MG_TEXT_SMALL, theme->dim_ink, box.x + 0.25 * theme->em,
                                    y + drop, 0, 0.5, room });
  if (scale < box.width)
    mg_band_add_scale (band, chart);
  if (band->height >= LINE_EMS * theme->em)
    return box;

  mg_scene_add_box (chart->scene,
                    &(MgRect){ chart->plot.x - 3 * theme->line,
                               mg_theme_snap (theme, y - theme->line / 2), 3 * theme->line,
                               theme->line },
                    theme->rule);
  return (MgRect){ box.x, y + drop - theme->em / 2, box.width, theme->em };
}

void
mg_band_axis_lay_out (MgChart *chart, const MgRect *body, double top)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (Name));
  Axis self = { chart, ((MgTimeline *) chart->state)->bands, names };

  g_array_set_clear_func (names, name_clear);
  mg_axes_set_plot (chart, body, 0, top);
  mg_bands_place (self.bands, chart);
  choose_names (&self);
  mg_axes_set_plot (chart, body, place_columns (&self, body), top);

  for (guint i = 0; i < self.bands->bands->len; i++)
    {
      MgBand *band = mg_bands_get (self.bands, i);
      MgRect box = mg_band_get_box (band, chart, 0);
      double left = self.lefts[MG_MOST_TIERS];

      if (band->kind != MG_BAND_HEADING)
        band->name_box =
            (MgRect){ left, box.y, fmax (box.x - left - chart->theme.line, 1), box.height };
    }
  for (guint i = 0; i < names->len; i++)
    {
      const Name *name = &g_array_index (names, Name, i);
      MgBand *band = mg_bands_get (self.bands, name->band);
      MgHit hit;

      if (band->kind != MG_BAND_LANE)
        add_group (&self, band, name->text);
      hit = mg_timeline_hit_name (chart, name->band);
      if (band->kind == MG_BAND_LANE)
        hit.area = add_row (&self, band, name->text);
      g_array_append_val (chart->targets, hit);
    }
}
