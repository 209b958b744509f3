/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/details/mg-timeline.h"
#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-legend.h"
#include "util/mg-text.h"

/* Events with more values than this carry ids, such as those of tasks, which are no legend. */
#define MOST_EVENT_VALUES 5000

static void
timeline_free (gpointer data)
{
  MgTimeline *self = data;

  g_clear_pointer (&self->query, mg_query_free);
  g_clear_pointer (&self->matches, mg_query_free);
  g_clear_pointer (&self->bands, mg_bands_free);
  g_clear_pointer (&self->summary, mg_summary_unref);
  g_clear_pointer (&self->image, cairo_surface_destroy);
  g_clear_pointer (&self->messages.links, g_ptr_array_unref);
  g_free (self->pixels);
  g_free (self->ranges);
  g_free (self);
}

static gboolean
drop_unwanted (MgTimeline *self, const MgChart *chart, GError **error)
{
  static const char *const answers[] = { "no", "yes", NULL };
  static const char *const names[MG_N_KINDS] = { "states", "events", "variables", "messages" };

  for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
    {
      guint is_wanted = TRUE;

      if (!mg_details_read_choice (chart, names[kind], answers, &is_wanted, error))
        return FALSE;
      if (!is_wanted)
        mg_query_drop_kind (self->query, kind);
      if (!is_wanted && self->matches != NULL)
        mg_query_drop_kind (self->matches, kind);
    }
  return TRUE;
}

static gboolean
has_same_colors (const MgChart *a, const MgChart *b)
{
  return a->trace == b->trace && a->spec.color_source == b->spec.color_source &&
         a->spec.look.dark == b->spec.look.dark &&
         mg_palette_equal (a->spec.look.palette, b->spec.look.palette);
}

static void
choose_colors (MgTimeline *self, const MgChart *chart)
{
  const MgTrace *trace = chart->trace;
  const MgChart *previous = chart->spec.previous;
  const MgTimeline *before =
      previous != NULL && previous->spec.view == &mg_view_timeline ? previous->state : NULL;

  if (before != NULL && has_same_colors (chart, previous))
    {
      self->pixels = g_memdup2 (before->pixels, trace->n_values * sizeof (guint32));
    }
  else
    {
      self->pixels = g_new0 (guint32, trace->n_values);
      for (guint32 v = 0; v < trace->n_values; v++)
        if (trace->values[v].n_records > 0 &&
            !mg_palette_is_hidden (chart->spec.look.palette, trace->values[v].name))
          self->pixels[v] = mg_pixel_from_color (mg_chart_get_color (chart, v));
    }
  self->summary = mg_summary_new (chart->analysis->trace, self->pixels,
                                  before != NULL ? before->summary : NULL);
}

static int
compare_weights (gconstpointer a, gconstpointer b, gpointer data)
{
  double one = ((const double *) data)[*(const guint32 *) a];
  double two = ((const double *) data)[*(const guint32 *) b];

  return (one < two) - (one > two);
}

static void
flag_values (const MgInstance *instances, guint n_instances, guint worker, gpointer flags)
{
  for (guint i = 0; i < n_instances; i++)
    ((guint8 *) flags)[instances[i].value] = TRUE;
}

/* On screen, a legend of whole lanes costs nothing and keeps still during a pan. An export lists
 * just what it shows. */
static guint8 *
dup_listed_values (const MgTimeline *self, const MgChart *chart)
{
  g_autofree guint32 *n_of_type = g_new0 (guint32, chart->trace->n_types);
  guint8 *flags = g_new0 (guint8, chart->trace->n_values);

  for (guint32 v = 0; v < chart->trace->n_values; v++)
    n_of_type[chart->trace->values[v].type] += chart->trace->values[v].n_records > 0;

  for (guint l = 0; l < self->bands->lanes->len; l++)
    {
      const MgLane *lane = self->bands->lanes->pdata[l];

      if (lane->kind == MG_KIND_EVENT && n_of_type[lane->type] > MOST_EVENT_VALUES)
        continue;

      for (guint32 i = 0; i < lane->n_values; i++)
        flags[lane->values[i]] |= !chart->spec.look.caption || lane->kind == MG_KIND_VARIABLE ||
                                  self->pixels[lane->values[i]] == 0;
      if (chart->spec.look.caption)
        mg_query_visit_lane (self->query, lane, flag_values, flags);
    }
  return flags;
}

/* The values of the lanes in view, in the order that the aggregates give them. */
static void
add_value_legend (const MgTimeline *self, MgChart *chart)
{
  const MgTrace *trace = chart->trace;
  const MgModel *model = chart->analysis->model;
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint8 *listed = dup_listed_values (self, chart);
  g_autofree double *weights = g_new0 (double, trace->n_values);

  for (guint32 v = 0; v < trace->n_values; v++)
    {
      MgKind kind = trace->types[trace->values[v].type].kind;

      /* A hidden variable has no band, but must stay within reach. */
      if (listed[v] ||
          (kind == MG_KIND_VARIABLE && self->pixels[v] == 0 && trace->values[v].n_records > 0))
        g_array_append_val (values, v);
      weights[v] = -1.0 - kind;
    }
  for (guint32 i = 0; i < model->n_values; i++)
    if (model->values[i].id != MG_NONE)
      weights[model->values[i].id] = model->values[i].total;

  g_array_sort_with_data (values, compare_weights, weights);
  for (guint i = 0; i < values->len; i++)
    if (g_hash_table_add (names, (gpointer) trace->values[g_array_index (values, guint32, i)].name))
      mg_legend_add_value (chart, g_array_index (values, guint32, i), -1);
}

static void
add_legend (const MgTimeline *self, MgChart *chart)
{
  gboolean has_backward = FALSE;

  add_value_legend (self, chart);
  for (guint32 t = 0; t < chart->trace->n_types; t++)
    has_backward |= self->query->types[t] && chart->trace->types[t].kind == MG_KIND_LINK &&
                    chart->trace->types[t].shortest_link < 0;
  if (has_backward)
    mg_legend_add_key (chart, _ ("Message that arrives before it leaves"), MG_SWATCH_DASHED,
                       mg_arrows_get_color (chart, TRUE));
}

/* Says what is left out; NULL when nothing is. */
static char *
dup_omissions (const MgTimeline *self)
{
  const MgLinkSample *messages = &self->messages;
  MgPhrase drawn = mg_format_count (messages->links->len);
  MgPhrase all = messages->is_estimate ? mg_format_amount (messages->n_in_view, NULL)
                                       : mg_format_count (messages->n_in_view);

  if (messages->links->len < messages->n_in_view)
    return g_strdup_printf (messages->is_estimate ? _ ("Messages drawn: %s of about %s")
                                                  : _ ("Messages drawn: %s of %s"),
                            drawn.text, all.text);
  if (self->bands->n_omitted > 0)
    return g_strdup (_ ("Taller rows would show more types"));
  return NULL;
}

const char *
mg_timeline_get_ruler_text (const MgChart *chart)
{
  return ((const MgTimeline *) chart->state)->ruler_text.text;
}

static void
add_ruler (MgChart *chart, MgTime start, MgTime end, double y)
{
  const MgTheme *theme = &chart->theme;
  const MgRect *plot = &chart->plot;
  const char *text = mg_timeline_get_ruler_text (chart);
  double height = mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL);
  double width = mg_scene_measure (chart->scene, text, MG_TEXT_SMALL) + theme->em;
  MgRect span = mg_timeline_get_span (
      chart, (MgRect){ .y = mg_theme_snap (theme, y), .height = theme->line }, start, end);
  double middle = span.x + span.width / 2;

  for (guint i = 0; i < 2; i++)
    {
      MgTime time = i == 0 ? start : end;
      double x = mg_theme_snap (theme, mg_chart_get_x (chart, time) - theme->line / 2);

      if (time < chart->spec.start || time > chart->spec.end)
        continue;
      mg_scene_add_box (chart->scene,
                        &(MgRect){ x - theme->line, plot->y, 3 * theme->line, plot->height },
                        theme->background);
      mg_scene_add_box (chart->scene,
                        &(MgRect){ x, span.y - 3 * theme->line, theme->line,
                                   plot->y + plot->height - span.y + 3 * theme->line },
                        theme->accent);
    }
  mg_scene_add_box (chart->scene, &span, theme->accent);

  /* Beside a span that is too short to hold it. */
  if (span.width < width + theme->em)
    middle +=
        (span.width + width + theme->em / 2) / 2 * (middle < plot->x + plot->width / 2 ? 1 : -1);
  mg_scene_add_rounded_box (chart->scene,
                            &(MgRect){ middle - width / 2, y - height / 2, width, height },
                            height / 2, theme->accent);
  mg_scene_add_label (
      chart->scene,
      &(MgLabel){ text, MG_TEXT_SMALL, mg_color_get_ink (theme->accent), middle, y, 0.5, 0.5 });
}

/* The line above the plot, for the ruler and for what is left out. */
static gboolean
add_header (MgTimeline *self, MgChart *chart, double height, GError **error)
{
  const char *from = mg_chart_get_option (chart, MG_OPTION_RULER_FROM);
  const char *to = mg_chart_get_option (chart, MG_OPTION_RULER_TO);
  const MgRect *plot = &chart->plot;
  g_autofree char *omissions = dup_omissions (self);
  MgLabel note = {
    omissions, MG_TEXT_SMALL, chart->theme.dim_ink, plot->x + plot->width, plot->y - height / 2,
    1,         0.5,           plot->width
  };
  MgTime one = 0, two = 0;
  gboolean has_ruler;

  if (!mg_details_read_time (&chart->trace->clock, MG_OPTION_RULER_FROM, from, &one, error) ||
      !mg_details_read_time (&chart->trace->clock, MG_OPTION_RULER_TO, to, &two, error))
    return FALSE;

  has_ruler = from != NULL && to != NULL && MAX (one, two) >= chart->spec.start &&
              MIN (one, two) <= chart->spec.end;
  if (has_ruler)
    {
      double left = mg_chart_get_x (chart, MIN (one, two)) - plot->x;
      double right = plot->x + plot->width - mg_chart_get_x (chart, MAX (one, two));

      self->ruler_text = mg_details_write_exact_duration (chart, ABS (two - one));
      add_ruler (chart, MIN (one, two), MAX (one, two), note.y);
      note.max_width = fmax (left, right) - 10 * chart->theme.em;
      note.x_align = right >= left;
      note.x = plot->x + note.x_align * plot->width;
    }
  if (omissions != NULL && note.max_width > 6 * chart->theme.em)
    mg_scene_add_label (chart->scene, &note);
  return TRUE;
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  MgTimeline *self = chart->state = g_new0 (MgTimeline, 1);
  double header = mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL) + 4 * chart->theme.line;
  MgRect body;

  self->query = mg_details_dup_query (chart);
  if (!mg_details_read_matches (chart, &self->matches, error) ||
      !drop_unwanted (self, chart, error) ||
      (self->bands =
           mg_bands_new (chart, self->query, mg_axes_guess_height (chart) - header, error)) == NULL)
    return FALSE;

  self->ranges = mg_bands_dup_ranges (chart);
  choose_colors (self, chart);
  add_legend (self, chart);
  body = mg_axes_lay_out_frame (chart, NULL);
  mg_band_axis_lay_out (chart, &body, header);
  mg_axes_add_x (chart, NULL);

  if (!mg_raster_add (chart, progress, error))
    return FALSE;
  mg_bands_add_names (chart);

  mg_arrows_add (chart);
  return add_header (self, chart, header, error);
}

static void
add_caption (const MgChart *chart, GStrvBuilder *phrases)
{
  const MgTimeline *self = chart->state;
  const char *name = mg_chart_get_option (chart, MG_OPTION_FIND);

  if (name != NULL)
    {
      g_autofree char *printable = mg_text_dup_printable (name, -1);
      g_autofree char *phrase = g_strdup_printf (_ ("highlighted: %s"), printable);

      g_strv_builder_add (phrases, phrase);
    }
  if (self->matches != NULL && self->matches->shortest > G_MININT64)
    g_strv_builder_add (
        phrases, mg_phrase_printf (_ ("lasting at least %s"),
                                   mg_details_write_duration (chart, self->matches->shortest).text)
                     .text);
  if (self->matches != NULL && self->matches->longest < G_MAXINT64)
    g_strv_builder_add (
        phrases, mg_phrase_printf (_ ("lasting at most %s"),
                                   mg_details_write_duration (chart, self->matches->longest).text)
                     .text);
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = timeline_free,
  .pick = mg_timeline_pick,
  .move = mg_timeline_move,
  .describe = mg_timeline_describe,
  .trace_outline = mg_timeline_trace_outline,
  .add_caption = add_caption,
};

const MgView mg_view_timeline = {
  .name = "timeline",
  .label = N_ ("Timeline"),
  .summary = N_ ("Every state, event, variable and message of each producer"),
  .flags = MG_DETAILS_FLAGS | MG_VIEW_TIME_AXIS | MG_VIEW_ROWS,
  .class = &class,
};
