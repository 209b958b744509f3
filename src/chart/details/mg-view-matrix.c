/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Who sends to whom: senders are rows, and receivers are columns. */

#include <glib/gi18n.h>

#include "chart/details/mg-details-private.h"
#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "model/details/mg-traffic.h"
#include "util/mg-error.h"

#define LEAST_CELL_SIDE 3.5
#define MOST_PARTIES 256
#define MOST_CELL_EMS 7
#define MOST_NAME_EMS 13
/* The least flow must not look like none. */
#define LEAST_HEAT 0.14
/* Flows that differ by more than this factor get a logarithmic ramp. */
#define MOST_LINEAR_RATIO 100

typedef enum
{
  MEASURE_COUNT,
  MEASURE_BYTES,
  MEASURE_TIME,
} Measure;

typedef struct
{
  MgTraffic *traffic;
  guint measure;
  double least; /* of the amounts above zero */
  double most;
} Matrix;

static void
matrix_free (gpointer data)
{
  Matrix *self = data;

  g_clear_pointer (&self->traffic, mg_traffic_free);
  g_free (self);
}

static const MgTraffic *
get_traffic (const MgChart *chart)
{
  return ((const Matrix *) chart->state)->traffic;
}

guint
mg_matrix_get_n_levels (const MgChart *chart)
{
  return get_traffic (chart)->n_levels;
}

guint
mg_matrix_get_level (const MgChart *chart)
{
  return get_traffic (chart)->level;
}

static double
get_amount (const Matrix *self, const MgFlow *flow)
{
  return self->measure == MEASURE_COUNT   ? flow->n_messages
         : self->measure == MEASURE_BYTES ? flow->bytes
                                          : flow->ticks;
}

static MgPhrase
write_amount (const MgChart *chart, Measure measure, double amount)
{
  if (measure == MEASURE_TIME)
    return mg_details_write_duration (chart, amount);
  if (measure == MEASURE_BYTES)
    /* Translators: the symbol for bytes, which follows a prefix such as k or M. */
    return mg_format_amount (amount, C_ ("unit", "B"));
  return mg_format_count (amount);
}

static gboolean
is_logarithmic (const Matrix *self)
{
  return self->most > MOST_LINEAR_RATIO * self->least;
}

static double
get_heat (const Matrix *self, double amount)
{
  if (amount == 0)
    return LEAST_HEAT / 2;
  return LEAST_HEAT + (1 - LEAST_HEAT) * (is_logarithmic (self) ? log (amount / self->least) /
                                                                      log (self->most / self->least)
                                                                : amount / self->most);
}

static char *
dup_party_name (const MgChart *chart, guint index)
{
  const MgParty *party = &get_traffic (chart)->parties[index];
  const MgContainer *containers = chart->trace->containers;
  const MgContainer *first = &containers[party->first];

  if (party->first != party->last)
    return g_strdup_printf (C_ ("producers", "%s to %s"), first->name,
                            containers[party->last].name);
  /* A process's only thread says little without the process. */
  if (first->depth > 1 && containers[first->parent].subtree_end - first->parent == 2)
    return g_strconcat (containers[first->parent].name, " / ", first->name, NULL);
  return g_strdup (first->name);
}

static void
add_legend (Matrix *self, MgChart *chart)
{
  const MgTraffic *traffic = self->traffic;
  const char *names[] = { _ ("Messages"), _ ("Bytes"), _ ("Time under way") };
  g_autofree char *label = NULL;

  self->least = INFINITY;
  for (gsize i = 0; i < (gsize) traffic->n_parties * traffic->n_parties; i++)
    if (get_amount (self, &traffic->flows[i]) > 0)
      {
        self->least = fmin (self->least, get_amount (self, &traffic->flows[i]));
        self->most = fmax (self->most, get_amount (self, &traffic->flows[i]));
      }
  if (self->most == 0)
    return;
  /* Translators: what the colours measure, then the least and the most of it. */
  label = g_strdup_printf (
      is_logarithmic (self) ? _ ("%s, logarithmic from %s to %s") : _ ("%s, from %s to %s"),
      names[self->measure],
      write_amount (chart, self->measure, is_logarithmic (self) ? self->least : 0).text,
      write_amount (chart, self->measure, self->most).text);
  mg_legend_add_key (chart, label, MG_SWATCH_HEAT, chart->theme.dim_ink);
}

static MgRect
get_cell (const MgChart *chart, guint sender, guint receiver)
{
  const MgRect *plot = &chart->plot;
  double side = plot->width / get_traffic (chart)->n_parties;

  return mg_theme_snap_box (&chart->theme, plot->x + receiver * side, plot->y + sender * side,
                            plot->x + (receiver + 1) * side, plot->y + (sender + 1) * side);
}

static void
add_cells (const Matrix *self, MgChart *chart)
{
  const MgTheme *theme = &chart->theme;
  const MgRect *plot = &chart->plot;
  guint n = self->traffic->n_parties;
  double side = plot->width / n;

  mg_scene_add_box (chart->scene, plot, theme->panel);
  for (guint i = 0; i < n * n; i++)
    {
      const MgFlow *flow = &self->traffic->flows[i];
      MgRect box = get_cell (chart, i / n, i % n);
      MgColor color;
      MgPhrase text;

      if (flow->n_messages == 0)
        continue;
      color = mg_theme_get_heat (theme, get_heat (self, get_amount (self, flow)));
      mg_scene_add_box (chart->scene, &box, color);
      if (side < 2 * theme->em)
        continue;
      text = write_amount (chart, self->measure, get_amount (self, flow));
      if (mg_scene_measure (chart->scene, text.text, MG_TEXT_SMALL) < side - 4 * theme->line)
        mg_scene_add_label (chart->scene,
                            &(MgLabel){ text.text, MG_TEXT_SMALL, mg_color_get_ink (color),
                                        box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5 });
    }

  /* Lines between the branches of the tree, and fainter ones between cells that have room. */
  for (guint i = 1; i < n; i++)
    {
      const MgParty *parties = self->traffic->parties;
      const MgContainer *containers = chart->trace->containers;
      guint32 parent = containers[parties[i].first].parent;
      gboolean is_branch = parent != containers[parties[i - 1].last].parent && i + 1 < n &&
                           parent == containers[parties[i + 1].first].parent;
      MgRect box = get_cell (chart, i, i);

      if (!is_branch && side < 8 * theme->line)
        continue;
      mg_scene_add_box (chart->scene, &(MgRect){ plot->x, box.y, plot->width, theme->line },
                        is_branch ? theme->other : theme->background);
      mg_scene_add_box (chart->scene, &(MgRect){ box.x, plot->y, theme->line, plot->height },
                        is_branch ? theme->other : theme->background);
    }
}

/* Makes the plot a square in the middle of @body, with the names at its left and above it. */
static void
add_axes (MgChart *chart, const MgRect *body)
{
  const MgTheme *theme = &chart->theme;
  const MgRect *plot = &chart->plot;
  guint n = get_traffic (chart)->n_parties;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  double line = mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL);
  double gap = round (0.4 * theme->em);
  double widest = 0, left, top, side;
  gboolean is_upright;
  guint stride = 1;

  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (names, dup_party_name (chart, i));
      widest = fmax (widest, mg_scene_measure (chart->scene, names->pdata[i], MG_TEXT_SMALL));
    }
  widest = fmin (widest, fmin (MOST_NAME_EMS * theme->em, fmin (body->width, body->height) / 4));
  left = line + widest + 2 * gap;
  side = fmin (fmin (body->width - left, body->height - 2 * (line + gap)),
               n * MOST_CELL_EMS * theme->em);
  is_upright = side / n < widest + gap;
  top = is_upright ? left : 2 * (line + gap);
  side = fmax (floor (fmin (side, body->height - top)), 2);
  chart->plot =
      (MgRect){ round (body->x + left + fmax (0, (body->width - 2 * left - side) / 2)),
                round (body->y + top + fmax (0, (body->height - top - side) / 2)), side, side };

  while (stride * side / n < line && stride < n)
    stride *= 2;
  for (guint i = 0; i < n && widest > 0; i += stride)
    {
      double middle = (i + 0.5) * side / n;

      mg_scene_add_label (chart->scene,
                          &(MgLabel){ names->pdata[i], MG_TEXT_SMALL, theme->dim_ink, plot->x - gap,
                                      plot->y + middle, 1, 0.5, widest });
      mg_scene_add_label (chart->scene, &(MgLabel){ names->pdata[i], MG_TEXT_SMALL, theme->dim_ink,
                                                    plot->x + middle, plot->y - gap, 0.5, 1, widest,
                                                    is_upright });
    }
  mg_scene_add_label (chart->scene,
                      &(MgLabel){ _ ("Sender"), MG_TEXT_SMALL, theme->ink, plot->x - left,
                                  plot->y + side / 2, 0, 0.5, side, TRUE });
  mg_scene_add_label (chart->scene, &(MgLabel){ _ ("Receiver"), MG_TEXT_SMALL, theme->ink,
                                                plot->x + side / 2, plot->y - top, 0.5, 0, side });
}

static gboolean
read_level (const MgChart *chart, guint64 *level, GError **error)
{
  const char *text = mg_chart_get_option (chart, MG_OPTION_LEVEL);

  if (text == NULL || g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, level, NULL))
    return TRUE;
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
               _ ("The view option “%s” must be a whole number from 1."), MG_OPTION_LEVEL);
  return FALSE;
}

static gboolean
lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  static const char *const measures[] = { "count", "bytes", "time", NULL };
  Matrix *self = chart->state = g_new0 (Matrix, 1);
  g_autoptr (MgQuery) query = mg_details_dup_query (chart);
  double room = fmin (chart->spec.width - 7 * chart->theme.em, mg_axes_guess_height (chart)) -
                5 * chart->theme.em;
  guint64 level = 0;
  MgRect body;

  if (!mg_details_read_choice (chart, "measure", measures, &self->measure, error) ||
      !read_level (chart, &level, error))
    return FALSE;
  mg_query_drop_kind (query, MG_KIND_STATE);
  mg_query_drop_kind (query, MG_KIND_EVENT);
  mg_query_keep_rows (query, chart->analysis->tree, chart->spec.first_row, chart->spec.n_rows);
  self->traffic = mg_traffic_new (query, level, CLAMP (room / LEAST_CELL_SIDE, 4, MOST_PARTIES),
                                  progress, error);
  if (self->traffic == NULL)
    return FALSE;

  add_legend (self, chart);
  body = mg_axes_lay_out_frame (chart, &(MgScale){ 0 });
  /* There is no axis along the foot. */
  body.height += mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL);
  if (self->traffic->n_parties == 0 ||
      (self->measure == MEASURE_BYTES && self->traffic->total.n_sized == 0))
    {
      mg_axes_set_plot (chart, &body, 0, 0);
      mg_chart_add_notice (chart, self->traffic->n_parties > 0
                                      ? _ ("These messages do not give their size")
                                      : _ ("No message is sent here"));
      self->traffic->n_parties = 0;
      return TRUE;
    }
  add_axes (chart, &body);
  add_cells (self, chart);
  return TRUE;
}

/* Its rows reach from the first producer of either party to the last. */
static gboolean
hit_cell (const MgChart *chart, guint sender, guint receiver, MgHit *hit)
{
  const MgTraffic *traffic = get_traffic (chart);
  const MgProducerTree *tree = chart->analysis->tree;

  if (sender >= traffic->n_parties || receiver >= traffic->n_parties)
    return FALSE;
  *hit = MG_HIT_INIT (MG_HIT_ITEM);
  hit->area = get_cell (chart, sender, receiver);
  hit->item[0] = sender;
  hit->item[1] = receiver;
  for (guint row = 0; row < tree->n_rows; row++)
    {
      guint32 party = traffic->party_of[mg_producer_tree_get_container (tree, row)];

      if (party != sender && party != receiver)
        continue;
      if (hit->n_rows == 0)
        hit->first_row = row;
      hit->n_rows = row - hit->first_row + 1;
    }
  return TRUE;
}

static gboolean
pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  double scale = get_traffic (chart)->n_parties / chart->plot.width;

  return hit_cell (chart, (y - chart->plot.y) * scale, (x - chart->plot.x) * scale, hit);
}

static gboolean
move (const MgChart *chart, MgMove way, MgHit *hit)
{
  guint last = get_traffic (chart)->n_parties - 1;

  if (way == MG_MOVE_LAST)
    return hit_cell (chart, last, last, hit);
  return hit_cell (chart, hit->item[0] + (way == MG_MOVE_DOWN) - (way == MG_MOVE_UP),
                   hit->item[1] + (way == MG_MOVE_RIGHT) - (way == MG_MOVE_LEFT), hit);
}

static void
describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgTraffic *traffic = get_traffic (chart);
  const MgFlow *flow = &traffic->flows[hit->item[0] * traffic->n_parties + hit->item[1]];
  g_autofree char *sender = dup_party_name (chart, hit->item[0]);
  g_autofree char *receiver = dup_party_name (chart, hit->item[1]);

  mg_tip_add_heading (tip, mg_details_write_n_messages (flow->n_messages).text, MG_NO_COLOR);
  mg_tip_add_fact (tip, _ ("Sender"), sender);
  mg_tip_add_fact (tip, _ ("Receiver"), receiver);
  if (flow->n_messages == 0)
    return;
  if (flow->n_sized > 0)
    mg_tip_add_fact (tip, _ ("Bytes"), write_amount (chart, MEASURE_BYTES, flow->bytes).text);
  mg_tip_add_fact (tip, _ ("Time under way"), write_amount (chart, MEASURE_TIME, flow->ticks).text);
  mg_tip_add_fact (tip, _ ("Mean duration"),
                   write_amount (chart, MEASURE_TIME, flow->ticks / flow->n_messages).text);
  if (flow->n_sized > 0 && flow->n_sized < flow->n_messages)
    mg_tip_add_fact (tip, _ ("Of unknown size"),
                     mg_details_write_n_messages (flow->n_messages - flow->n_sized).text);
}

static void
add_caption (const MgChart *chart, GStrvBuilder *phrases)
{
  mg_details_caption_rows (chart, phrases);
  g_strv_builder_add (phrases,
                      mg_details_write_n_messages (get_traffic (chart)->total.n_messages).text);
}

static const MgViewClass class = {
  .lay_out = lay_out,
  .free_state = matrix_free,
  .pick = pick,
  .move = move,
  .describe = describe,
  .add_caption = add_caption,
};

const MgView mg_view_matrix = {
  .name = "matrix",
  .label = N_ ("Communication matrix"),
  .summary = N_ ("The messages, bytes or time from each producer to each other"),
  .flags = MG_DETAILS_FLAGS,
  .class = &class,
};
