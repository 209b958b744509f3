/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A panel for each state value and link type, one above the other over one axis of durations. */

#include <glib/gi18n.h>

#include "chart/details/mg-details-private.h"
#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-legend.h"
#include "model/details/mg-histogram.h"

#define LEAST_PANEL_EMS 5
#define BIN_EMS 0.9
#define MOST_BINS 160
#define UNPICKED_OPACITY 0.3
/* In line widths. The rare are what one looks for, so no bin that holds any is flat. */
#define LEAST_BAR_HEIGHT 3

typedef struct
{
  MgHistograms *data;
  MgQuery *matches;
  MgRect *panels;
  MgScale *counts; /* one a panel */
} Histogram;

static void
histogram_free (gpointer data)
{
  Histogram *self = data;

  g_clear_pointer (&self->data, mg_histograms_free);
  g_clear_pointer (&self->matches, mg_query_free);
  g_free (self->panels);
  g_free (self->counts);
  g_free (self);
}

static const MgType *
get_link_type (const MgChart *chart, const MgHistogram *histogram)
{
  const MgType *type = &chart->trace->types[chart->trace->values[histogram->value].type];

  return type->kind == MG_KIND_LINK ? type : NULL;
}

static const char *
get_name (const MgChart *chart, const MgHistogram *histogram)
{
  const MgType *type = get_link_type (chart, histogram);

  return type != NULL ? type->name : chart->trace->values[histogram->value].name;
}

static MgColor
get_color (const MgChart *chart, const MgHistogram *histogram)
{
  return get_link_type (chart, histogram) != NULL ? chart->theme.dim_ink
                                                  : mg_chart_get_color (chart, histogram->value);
}

static MgPhrase
write_count (const MgChart *chart, const MgHistogram *histogram, guint64 count)
{
  if (get_link_type (chart, histogram) != NULL)
    return mg_details_write_n_messages (count);
  return mg_phrase_printf (ngettext ("%s state", "%s states", count), mg_format_count (count).text);
}

static MgRect
get_column (const MgChart *chart, guint panel, guint bin)
{
  const Histogram *self = chart->state;
  const MgRect *box = &self->panels[panel];
  double pitch = box->width / self->data->n_bins;

  return mg_theme_snap_box (&chart->theme, box->x + bin * pitch, box->y, box->x + (bin + 1) * pitch,
                            box->y + box->height);
}

static void
add_bars (const Histogram *self, MgChart *chart, guint panel)
{
  const MgTheme *theme = &chart->theme;
  const MgHistogram *histogram = &self->data->histograms[panel];
  const MgQuery *matches = self->matches;

  for (guint bin = 0; bin < self->data->n_bins; bin++)
    {
      const MgDurations *held = &histogram->bins[bin];
      MgRect box = get_column (chart, panel, bin);
      double foot = box.y + box.height;
      gboolean is_faded = matches != NULL &&
                          (!matches->values[histogram->value] ||
                           held->longest < matches->shortest || held->shortest > matches->longest);

      if (held->count == 0)
        continue;
      box = mg_theme_snap_box (theme, box.x,
                               fmin (mg_scale_get_y (&self->counts[panel], &box, held->count),
                                     foot - LEAST_BAR_HEIGHT * theme->line),
                               box.x + box.width - (box.width > 3 * theme->line ? theme->line : 0),
                               foot);
      mg_scene_add_box (chart->scene, &box,
                        mg_color_mix (theme->background, get_color (chart, histogram),
                                      is_faded ? UNPICKED_OPACITY : 1));
    }
}

static void
add_title (const Histogram *self, MgChart *chart, guint panel, double y)
{
  const MgHistogram *histogram = &self->data->histograms[panel];
  const MgRect *plot = &chart->plot;
  MgRect name = mg_scene_add_label (
      chart->scene, &(MgLabel){ get_name (chart, histogram), MG_TEXT_BOLD, chart->theme.ink,
                                plot->x, y, 0, 0.5, plot->width / 2 });
  double x = name.x + name.width + chart->theme.em;
  /* Translators: such as "120 states, mean 2 ms, longest 5 ms". */
  g_autofree char *facts = g_strdup_printf (
      _ ("%s, mean %s, longest %s"), write_count (chart, histogram, histogram->all.count).text,
      mg_details_write_duration (chart, histogram->all.total / histogram->all.count).text,
      mg_details_write_duration (chart, histogram->all.longest).text);

  if (plot->x + plot->width - x > 4 * chart->theme.em)
    mg_scene_add_label (chart->scene, &(MgLabel){ facts, MG_TEXT_SMALL, chart->theme.dim_ink, x, y,
                                                  0, 0.5, plot->x + plot->width - x });
}

static MgScale
make_count_scale (const MgHistogram *histogram, guint n_bins, gboolean logarithmic)
{
  MgScale scale = { MG_SCALE_WHOLE, logarithmic ? 0.6 : 0, 1, logarithmic };

  for (guint bin = 0; bin < n_bins; bin++)
    scale.max = fmax (scale.max, histogram->bins[bin].count);
  return scale;
}

static void
add_panels (Histogram *self, MgChart *chart, const MgRect *body, gboolean log_counts)
{
  const MgTheme *theme = &chart->theme;
  guint n_panels = self->data->n_histograms;
  double title = fmin (round (2.2 * theme->em), body->height / n_panels / 2);
  double left = 0;

  self->panels = g_new (MgRect, n_panels);
  self->counts = g_new (MgScale, n_panels);
  for (guint i = 0; i < n_panels; i++)
    {
      self->counts[i] =
          make_count_scale (&self->data->histograms[i], self->data->n_bins, log_counts);
      left =
          fmax (left, mg_axes_measure_y (chart, &self->counts[i], body->height / n_panels - title));
    }
  mg_axes_set_plot (chart, body, left, 0);

  for (guint i = 0; i < n_panels; i++)
    {
      const MgRect *plot = &chart->plot;
      double pitch = plot->height / n_panels;
      MgRect *panel = &self->panels[i];

      *panel = mg_theme_snap_box (theme, plot->x, plot->y + i * pitch + title,
                                  plot->x + plot->width, plot->y + (i + 1) * pitch);
      mg_axes_add_y (chart, &self->counts[i], panel);
      mg_scene_add_box (chart->scene,
                        &(MgRect){ panel->x, panel->y + panel->height, panel->width, theme->line },
                        theme->rule);
      add_bars (self, chart, i);
      add_title (self, chart, i, panel->y - 0.42 * title);
    }
}

/* Each panel names its own value, but the legend is where values are hidden and shown. */
static void
add_legend (const Histogram *self, MgChart *chart)
{
  const MgTrace *trace = chart->trace;

  for (guint i = 0; i < self->data->n_histograms; i++)
    if (get_link_type (chart, &self->data->histograms[i]) == NULL)
      mg_legend_add_value (chart, self->data->histograms[i].value, -1);
  for (guint32 v = 0; v < trace->n_values; v++)
    if (trace->values[v].n_records > 0 &&
        trace->types[trace->values[v].type].kind == MG_KIND_STATE &&
        mg_palette_is_hidden (chart->spec.look.palette, trace->values[v].name))
      mg_legend_add_value (chart, v, -1);
  if (self->data->n_left_out > 0)
    mg_legend_add_key (
        chart,
        mg_phrase_printf (
            ngettext ("%s more, with less time", "%s more, with less time", self->data->n_left_out),
            mg_format_count (self->data->n_left_out).text)
            .text,
        MG_SWATCH_NONE, chart->theme.dim_ink);
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  static const char *const scales[] = { "linear", "log", NULL };
  Histogram *self = chart->state = g_new0 (Histogram, 1);
  g_autoptr (MgQuery) query = mg_details_dup_query (chart);
  const char *name = mg_chart_get_option (chart, MG_OPTION_VALUE);
  const MgClock *clock = &chart->trace->clock;
  double em = chart->theme.em;
  guint log_durations = TRUE;
  guint log_counts = FALSE;
  MgScale scale;
  MgRect body;

  if (!mg_details_read_choice (chart, "durations", scales, &log_durations, error) ||
      !mg_details_read_choice (chart, "counts", scales, &log_counts, error) ||
      !mg_details_read_matches (chart, &self->matches, error))
    return FALSE;
  mg_query_drop_kind (query, MG_KIND_EVENT);
  mg_query_keep_rows (query, chart->analysis->tree, chart->spec.first_row, chart->spec.n_rows);
  if (name != NULL)
    mg_query_keep_named (query, name);
  self->data = mg_histograms_new (
      query, fmax (1, (mg_axes_guess_height (chart) - em) / (LEAST_PANEL_EMS * em)),
      fmin (chart->spec.width / (BIN_EMS * em), MOST_BINS), log_durations, progress, error);
  if (self->data == NULL)
    return FALSE;

  add_legend (self, chart);
  scale =
      (MgScale){ MG_SCALE_DURATION, mg_clock_get_duration (clock, self->data->low),
                 mg_clock_get_duration (clock, self->data->high), log_durations, _ ("Duration") };
  body = mg_axes_lay_out_frame (chart, &scale);
  if (self->data->n_histograms == 0)
    {
      mg_axes_set_plot (chart, &body, 0, 0);
      mg_chart_add_notice (chart, _ ("No state or message is here"));
      return TRUE;
    }
  add_panels (self, chart, &body, log_counts);
  mg_axes_add_x (chart, &scale);
  return TRUE;
}

static gboolean
hit_bin (const MgChart *chart, guint panel, guint bin, MgHit *hit)
{
  const MgHistograms *data = ((const Histogram *) chart->state)->data;

  if (panel >= data->n_histograms || bin >= data->n_bins)
    return FALSE;
  *hit = MG_HIT_INIT (MG_HIT_ITEM);
  hit->area = get_column (chart, panel, bin);
  hit->value = get_link_type (chart, &data->histograms[panel]) == NULL
                   ? data->histograms[panel].value
                   : MG_NONE;
  hit->item[0] = panel;
  hit->item[1] = bin;
  return TRUE;
}

static gboolean
pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  const MgHistograms *data = ((const Histogram *) chart->state)->data;
  const MgRect *plot = &chart->plot;

  return hit_bin (chart, (y - plot->y) / plot->height * data->n_histograms,
                  (x - plot->x) / plot->width * data->n_bins, hit);
}

/* The first bin that holds something, from @bin on. */
static gboolean
hit_next_bin (const MgChart *chart, guint panel, guint bin, int way, MgHit *hit)
{
  const MgHistograms *data = ((const Histogram *) chart->state)->data;

  while (panel < data->n_histograms && bin < data->n_bins &&
         data->histograms[panel].bins[bin].count == 0)
    bin += way;
  return hit_bin (chart, panel, bin, hit);
}

static gboolean
move (const MgChart *chart, MgMove way, MgHit *hit)
{
  const MgHistograms *data = ((const Histogram *) chart->state)->data;
  guint panel = hit->item[0] + (way == MG_MOVE_DOWN) - (way == MG_MOVE_UP);
  guint bin = hit->item[1];

  if (way == MG_MOVE_FIRST)
    return hit_next_bin (chart, 0, 0, 1, hit);
  if (way == MG_MOVE_LAST)
    return hit_next_bin (chart, data->n_histograms - 1, data->n_bins - 1, -1, hit);
  if (way == MG_MOVE_LEFT)
    return hit_next_bin (chart, panel, bin - 1, -1, hit);
  if (way == MG_MOVE_RIGHT)
    return hit_next_bin (chart, panel, bin + 1, 1, hit);
  return hit_next_bin (chart, panel, bin, 1, hit) || hit_next_bin (chart, panel, bin, -1, hit);
}

MgBinContents
mg_histogram_get_contents (const MgChart *chart, const MgHit *from, const MgHit *to)
{
  const MgHistogram *histogram =
      &((const Histogram *) chart->state)->data->histograms[from->item[0]];
  MgBinContents contents = { get_name (chart, histogram), 0, G_MAXINT64, G_MININT64 };

  for (guint bin = MIN (from->item[1], to->item[1]); bin <= MAX (from->item[1], to->item[1]); bin++)
    {
      contents.count += histogram->bins[bin].count;
      contents.shortest = MIN (contents.shortest, histogram->bins[bin].shortest);
      contents.longest = MAX (contents.longest, histogram->bins[bin].longest);
    }
  return contents;
}

static void
describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgHistogram *histogram =
      &((const Histogram *) chart->state)->data->histograms[hit->item[0]];
  const MgDurations *held = &histogram->bins[hit->item[1]];

  if (held->count == 0)
    return;
  mg_tip_add_heading (tip, get_name (chart, histogram), get_color (chart, histogram));
  mg_tip_add_fact (tip, write_count (chart, histogram, held->count).text,
                   mg_format_percent ((double) held->count / histogram->all.count).text);
  mg_tip_add_fact (tip, _ ("Shortest"),
                   mg_details_write_exact_duration (chart, held->shortest).text);
  mg_tip_add_fact (tip, _ ("Longest"), mg_details_write_exact_duration (chart, held->longest).text);
  mg_tip_add_fact (tip, _ ("Total time"), mg_details_write_duration (chart, held->total).text);
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = histogram_free,
  .pick = pick,
  .move = move,
  .describe = describe,
  .add_caption = mg_details_caption_rows,
};

const MgView mg_view_histogram = {
  .name = "histogram",
  .label = N_ ("Durations"),
  .summary = N_ ("How long the states of each value and the messages of each type last"),
  .flags = MG_DETAILS_FLAGS,
  .class = &class,
};
