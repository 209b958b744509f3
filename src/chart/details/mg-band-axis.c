/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tree at the left of the timeline. */

#include <glib/gi18n.h>

#include "chart/details/mg-timeline.h"
#include "chart/mg-axes.h"

#define INDENT_EMS 0.9
#define MOST_NAME_EMS 17
#define MOST_WIDTH_SHARE 0.3

typedef struct
{
  guint band;
  char *text;
  double x; /* from the left of the axis */
} Name;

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

/* Groups have first claim. Where rows are thinner than a line, every so many are named. */
static GArray *
choose_names (const MgChart *chart)
{
  const MgBands *bands = ((const MgTimeline *) chart->state)->bands;
  GArray *names = g_array_new (FALSE, FALSE, sizeof (Name));
  double em = chart->theme.em;
  double taken = -INFINITY;

  g_array_set_clear_func (names, name_clear);
  for (guint i = 0; i < bands->bands->len; i++)
    {
      const MgBand *band = mg_bands_get (bands, i);
      double middle = (band->top + band->bottom) / 2;
      gboolean fits = band->height >= 0.98 * em;
      guint stride = 1;

      while (!fits && stride * band->height < 1.6 * em && stride < G_MAXUINT / 2)
        stride *= 2;
      if (band->height == 0 ||
          (!fits && (middle - em / 2 < taken ||
                     (band->kind == MG_BAND_LANE && band->first_row % stride != 0))))
        continue;
      if (fits && taken > band->top + 1)
        g_array_set_size (names, names->len - 1);

      g_array_append_vals (
          names,
          &(Name){ i, mg_band_dup_name (band, chart),
                   (band->indent + (band->kind != MG_BAND_LANE)) * INDENT_EMS * em },
          1);
      taken = fits ? band->top : middle + 0.7 * em;
    }
  return names;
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
add_name (MgChart *chart, const Name *name, double left)
{
  const MgTheme *theme = &chart->theme;
  const MgBand *band = mg_bands_get (((const MgTimeline *) chart->state)->bands, name->band);
  MgRect box = mg_band_get_box (band, chart, 0);
  double y = box.y + box.height / 2;
  double x = left + name->x;
  /* A heading has the whole width to itself. */
  double room =
      chart->plot.x - x + (band->kind == MG_BAND_HEADING ? chart->plot.width : -0.4 * theme->em);
  MgHit hit = mg_timeline_hit_name (chart, name->band);

  if (room < theme->em)
    return;
  if (band->kind != MG_BAND_LANE)
    add_expander (chart, x - 0.55 * theme->em, y, band->is_collapsed);
  mg_scene_add_label (chart->scene,
                      &(MgLabel){ name->text, MG_TEXT_SMALL,
                                  band->kind != MG_BAND_LANE ? theme->ink : theme->dim_ink, x, y, 0,
                                  0.5, room });

  if (band->height < 0.98 * theme->em)
    {
      mg_scene_add_box (chart->scene,
                        &(MgRect){ chart->plot.x - 3 * theme->line,
                                   mg_theme_snap (theme, y - theme->line / 2), 3 * theme->line,
                                   theme->line },
                        theme->rule);
      hit.area.y = y - theme->em / 2;
      hit.area.height = theme->em;
    }
  g_array_append_val (chart->targets, hit);
}

void
mg_band_axis_lay_out (MgChart *chart, const MgRect *body, double top)
{
  MgBands *bands = ((MgTimeline *) chart->state)->bands;
  g_autoptr (GArray) names = NULL;
  double em = chart->theme.em;
  double width = 0;

  mg_axes_set_plot (chart, body, 0, top);
  mg_bands_place (bands, chart);
  names = choose_names (chart);
  for (guint i = 0; i < names->len; i++)
    {
      const Name *name = &g_array_index (names, Name, i);

      if (mg_bands_get (bands, name->band)->kind != MG_BAND_HEADING)
        width =
            fmax (width, name->x + fmin (mg_scene_measure (chart->scene, name->text, MG_TEXT_SMALL),
                                         MOST_NAME_EMS * em));
    }
  /* Whole ems keep the plot still as the names in view change. */
  mg_axes_set_plot (chart, body,
                    fmin (ceil (width / em + 0.6) * em, MOST_WIDTH_SHARE * body->width), top);
  for (guint i = 0; i < names->len; i++)
    add_name (chart, &g_array_index (names, Name, i), body->x);
}
