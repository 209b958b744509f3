/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-stacks.h"

#include <glib/gi18n.h>

#include "chart/mg-axes.h"
#include "chart/mg-color.h"
#include "chart/mg-describe.h"
#include "chart/mg-legend.h"
#include "chart/mg-panels.h"

/* In line widths. */
#define LEAST_AREA_HEIGHT 3
#define LEAST_PANEL_EMS 7.5
#define SKETCH_STRENGTH 0.8

typedef struct
{
  MgRect box;
  MgAmount amount; /* for "Other", the sum of those it holds */
  guint panel;
  guint n_merged; /* 0 but for "Other" */
} Area;

typedef struct
{
  GArray *columns;
  GArray *panels;
  double *least_heights; /* for each panel: what is lower goes into "Other" */
  guint *panel_of_axis;
  guint32 *rank_of_value;
  GArray *areas;      /* by column, and in one from the bottom up */
  guint *first_areas; /* for each column, and one more */
} Stacks;

void
mg_stacks_free (gpointer state)
{
  Stacks *self = state;

  g_array_unref (self->columns);
  g_array_unref (self->panels);
  g_array_unref (self->areas);
  g_free (self->least_heights);
  g_free (self->panel_of_axis);
  g_free (self->rank_of_value);
  g_free (self->first_areas);
  g_free (self);
}

static const MgPanel *
get_panel (const Stacks *self, guint index)
{
  return &g_array_index (self->panels, MgPanel, index);
}

/* @least_share is the part of a panel's height that an area needs, to be seen by itself. */
static Stacks *
stacks_new (MgChart *chart, GArray *columns, GArray *panels, double least_share)
{
  const MgModel *model = chart->analysis->model;
  Stacks *self = g_new0 (Stacks, 1);

  self->columns = columns;
  self->panels = panels;
  self->areas = g_array_new (FALSE, FALSE, sizeof (Area));
  self->first_areas = g_new0 (guint, columns->len + 1);
  self->least_heights = g_new (double, panels->len);
  self->panel_of_axis = g_new (guint, model->n_axes);
  self->rank_of_value = g_new (guint32, model->n_values);

  for (guint axis = 0; axis < model->n_axes; axis++)
    self->panel_of_axis[axis] = MG_NONE;
  for (guint i = 0; i < panels->len; i++)
    {
      const MgPanel *panel = get_panel (self, i);

      self->least_heights[i] = least_share * (panel->scale.max - panel->scale.min);
      if (panel->axis != MG_NONE)
        self->panel_of_axis[panel->axis] = i;
    }
  for (guint32 rank = 0; rank < model->n_values; rank++)
    self->rank_of_value[chart->spec.stacks_by_name ? rank : chart->ranking[rank]] = rank;
  return self;
}

/* MG_NONE for what is not drawn at all. */
static guint
find_panel (const Stacks *self, const MgChart *chart, const MgAmount *amount)
{
  if (chart->styles[amount->value].hidden)
    return MG_NONE;
  return self->panel_of_axis[chart->analysis->model->values[amount->value].axis];
}

/* The only value of its panel needs no "Other" to stand for it. */
static gboolean
is_thin (const Stacks *self, const MgChart *chart, const MgAmount *amount, guint panel)
{
  const MgModel *model = chart->analysis->model;
  guint32 value = amount->value;
  guint axis = model->values[value].axis;

  return fabs (amount->height) < self->least_heights[panel] &&
         ((value > 0 && model->values[value - 1].axis == axis) ||
          (value + 1 < model->n_values && model->values[value + 1].axis == axis));
}

/* Downwards from the axis, then upwards; the largest values are nearest to it. */
static int
compare_areas (gconstpointer a, gconstpointer b, gpointer data)
{
  const Stacks *self = data;
  const Area *one = a;
  const Area *two = b;
  gint64 places[2];

  if (one->panel != two->panel)
    return one->panel > two->panel ? -1 : 1;
  for (int i = 0; i < 2; i++)
    {
      const Area *area = i == 0 ? one : two;
      gint64 distance = area->n_merged > 0 ? G_MAXUINT32 : self->rank_of_value[area->amount.value];

      places[i] = area->amount.height > 0 ? distance + 1 : -distance - 1;
    }
  return (places[0] > places[1]) - (places[0] < places[1]);
}

static void
collect_areas (Stacks *self, MgChart *chart, guint index)
{
  const MgTimeColumn *column = &g_array_index (self->columns, MgTimeColumn, index);
  g_autofree Area *others = g_new0 (Area, 2 * self->panels->len);
  guint first = self->areas->len;

  for (const MgAmount *amount = column->amounts; amount < column->amounts + column->n_amounts;
       amount++)
    {
      guint panel = find_panel (self, chart, amount);
      Area *other;

      if (panel == MG_NONE)
        continue;
      if (!is_thin (self, chart, amount, panel))
        {
          g_array_append_vals (self->areas, &(Area){ .amount = *amount, .panel = panel }, 1);
          chart->styles[amount->value].seen = TRUE;
          continue;
        }
      other = &others[2 * panel + (amount->height > 0)];
      other->panel = panel;
      other->n_merged++;
      other->amount.value = amount->value;
      other->amount.amount += amount->amount;
      other->amount.height += amount->height;
      other->amount.share += amount->share;
    }
  for (guint i = 0; i < 2 * self->panels->len; i++)
    if (others[i].n_merged > 0)
      g_array_append_val (self->areas, others[i]);

  self->first_areas[index + 1] = self->areas->len;
  if (self->areas->len > first)
    g_qsort_with_data (&g_array_index (self->areas, Area, first), self->areas->len - first,
                       sizeof (Area), compare_areas, self);
}

/* Gives a box to each of the areas of one panel in one column. */
static void
place_stack (const Stacks *self, const MgChart *chart, const MgTimeColumn *column, Area *areas,
             guint n_areas)
{
  const MgPanel *panel = get_panel (self, areas->panel);
  double zero = mg_scale_get_y (&panel->scale, &panel->box, 0);
  double level = 0;

  for (guint i = 0; i < n_areas; i++)
    level += fmin (areas[i].amount.height, 0);
  for (Area *area = areas; area < areas + n_areas; area++)
    {
      double bottom = mg_scale_get_y (&panel->scale, &panel->box, level);
      double top = mg_scale_get_y (&panel->scale, &panel->box, level += fabs (area->amount.height));
      double least = chart->theme.line * (area->n_merged > 0 ? LEAST_AREA_HEIGHT : 1);

      /* What is too thin grows towards the axis, so that the stack's end stays true. */
      if (bottom - top < least && column->n_parts > 0 && area->amount.height > 0)
        {
          bottom = fmin (top + least, zero);
          top = bottom - least;
        }
      else if (bottom - top < least && column->n_parts > 0)
        {
          top = fmax (bottom - least, zero);
          bottom = top + least;
        }
      area->box = mg_column_get_box (column, chart, top, bottom);
    }
}

static void
place_areas (Stacks *self, const MgChart *chart)
{
  Area *areas = (Area *) self->areas->data;

  for (guint i = 0; i < self->columns->len; i++)
    for (guint first = self->first_areas[i], end = first; first < self->first_areas[i + 1];
         first = end)
      {
        while (end < self->first_areas[i + 1] && areas[end].panel == areas[first].panel)
          end++;
        place_stack (self, chart, &g_array_index (self->columns, MgTimeColumn, i), &areas[first],
                     end - first);
      }
}

static void
add_area (MgChart *chart, const Area *area, const Area *below)
{
  const MgValueStyle *style = &chart->styles[area->amount.value];
  const MgTheme *theme = &chart->theme;
  MgRect box = area->box;

  /* A seam tells neighbours apart without their colours. */
  if (below != NULL && below->box.y == box.y + box.height && box.height >= 8 * theme->line &&
      box.width >= 4 * theme->line)
    box.height -= theme->line;
  mg_scene_add_box (chart->scene, &box, style->color);
}

static void
add_marks (const Stacks *self, MgChart *chart, GArray *slices)
{
  const Area *areas = (const Area *) self->areas->data;
  guint n_areas = self->areas->len;

  for (guint i = 0; i < n_areas; i++)
    if (areas[i].n_merged == 0)
      add_area (chart, &areas[i],
                i > 0 && areas[i - 1].box.x == areas[i].box.x ? &areas[i - 1] : NULL);
  for (guint i = 0; i < n_areas; i++)
    if (areas[i].n_merged > 0)
      mg_legend_fill_other (chart->scene, &chart->theme, &areas[i].box);

  for (guint i = 0; i < self->panels->len && n_areas > 0; i++)
    {
      if (mg_panel_shows_capacity (get_panel (self, i)))
        mg_panel_add_capacity_line (get_panel (self, i), chart);
      if (slices != NULL)
        mg_panel_add_slice_line (get_panel (self, i), chart, slices);
    }

  /* The line of the slices would run through text. */
  for (guint i = 0; i < n_areas && slices == NULL; i++)
    if (areas[i].box.height > chart->theme.em && areas[i].box.width > 2 * chart->theme.em)
      {
        const MgValueStyle *style = &chart->styles[areas[i].amount.value];

        if (areas[i].n_merged == 0)
          mg_chart_label_box (chart, &areas[i].box, style->color, style->label,
                              mg_describe_size (chart, &areas[i].amount).text);
      }
}

static void
add_legend (const Stacks *self, MgChart *chart, guint n_left_out)
{
  gboolean has_other = FALSE;
  gboolean has_capacity = FALSE;
  guint n_minor = mg_legend_add_values (chart);

  for (guint i = 0; i < self->areas->len; i++)
    has_other |= g_array_index (self->areas, Area, i).n_merged > 0;
  for (guint i = 0; i < self->panels->len; i++)
    has_capacity |= mg_panel_shows_capacity (get_panel (self, i));

  if (has_other)
    mg_legend_add_key (
        chart,
        n_minor > 0 && n_left_out == 0
            /* Translators: %s is how many values are too thin to see anywhere. */
            ? mg_phrase_printf (_ ("Other (%s)"), mg_format_count (n_minor).text).text
            : _ ("Other"),
        MG_SWATCH_OTHER, chart->theme.other);
  if (chart->analysis->selection->op->quantity == MG_QUANTITY_LEVEL && self->areas->len > 0)
    mg_legend_add_key (chart, _ ("Slice by slice"), MG_SWATCH_LINE, chart->theme.dim_ink);
  if (has_capacity)
    mg_legend_add_key (chart, _ ("Capacity"), MG_SWATCH_DASHED, chart->theme.dim_ink);
  if (n_left_out > 0)
    mg_legend_add_key (chart,
                       mg_phrase_printf (ngettext ("No room for %u more plot",
                                                   "No room for %u more plots", n_left_out),
                                         n_left_out)
                           .text,
                       MG_SWATCH_NONE, 0);
}

gboolean
mg_stacks_lay_out (MgChart *chart, MgProgress *progress, GError **error)
{
  double height = mg_axes_guess_height (chart);
  GArray *columns = mg_columns_new_for_parts (chart);
  g_autoptr (GArray) slices = NULL;
  guint n_left_out;
  GArray *panels;
  Stacks *self;

  mg_legend_style_values (chart);
  /* Shares fill their plot, but a level leaves room to show how it really went. */
  if (chart->analysis->selection->op->quantity == MG_QUANTITY_LEVEL)
    slices = mg_columns_new_for_slices (chart);
  panels = mg_panels_new (chart, slices != NULL ? slices : columns,
                          height / (LEAST_PANEL_EMS * chart->theme.em), &n_left_out);
  chart->state = self = stacks_new (chart, columns, panels,
                                    LEAST_AREA_HEIGHT * chart->theme.line * panels->len / height);
  for (guint i = 0; i < columns->len; i++)
    collect_areas (self, chart, i);
  add_legend (self, chart, n_left_out);
  mg_panels_lay_out (panels, chart);
  place_areas (self, chart);

  add_marks (self, chart, slices);
  if (self->areas->len == 0)
    mg_chart_add_empty_notice (chart);
  return TRUE;
}

void
mg_stacks_lay_out_sketch (MgChart *chart)
{
  const MgTheme *theme = &chart->theme;
  GArray *columns = mg_columns_new_for_slices (chart);
  guint n_left_out;
  Stacks *self;

  mg_legend_style_values (chart);
  chart->state = self = stacks_new (chart, columns, mg_panels_new (chart, columns, 1, &n_left_out),
                                    0.5 / theme->scale / chart->plot.height);
  g_array_index (self->panels, MgPanel, 0).box = chart->plot;
  for (guint i = 0; i < columns->len; i++)
    collect_areas (self, chart, i);
  place_areas (self, chart);

  for (guint i = 0; i < self->areas->len; i++)
    {
      const Area *area = &g_array_index (self->areas, Area, i);
      MgColor color = area->n_merged > 0 ? theme->other : chart->styles[area->amount.value].color;

      mg_scene_add_box (
          chart->scene, &area->box,
          mg_color_mix (theme->background, color, theme->high_contrast ? 1 : SKETCH_STRENGTH));
    }
}

/* Narrows the hit of a column to one of its areas, whose index + 1 is its second item. */
static gboolean
enter_area (const MgChart *chart, guint index, MgHit *hit)
{
  const Stacks *self = chart->state;
  const Area *area = &g_array_index (self->areas, Area, index);

  hit->kind = area->n_merged > 0 ? MG_HIT_OTHER : MG_HIT_VALUE;
  hit->area = area->box;
  hit->value = area->n_merged > 0 ? MG_NONE : chart->analysis->model->values[area->amount.value].id;
  hit->item[1] = index + 1;
  return TRUE;
}

gboolean
mg_stacks_pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  const Stacks *self = chart->state;

  if (!mg_columns_pick (self->columns, chart, x, hit))
    return FALSE;
  for (guint i = self->first_areas[hit->item[0]]; i < self->first_areas[hit->item[0] + 1]; i++)
    {
      const Area *area = &g_array_index (self->areas, Area, i);

      if (y >= area->box.y && y < area->box.y + area->box.height && hit->kind != MG_HIT_OTHER)
        enter_area (chart, i, hit);
    }
  return TRUE;
}

/* Up goes from a whole column into its areas, and Down back out. */
gboolean
mg_stacks_move (const MgChart *chart, MgMove move, MgHit *hit)
{
  const Stacks *self = chart->state;
  guint column = hit->item[0];
  guint above = MAX (hit->item[1], self->first_areas[column]);

  if (move == MG_MOVE_UP)
    return above < self->first_areas[column + 1] && enter_area (chart, above, hit);
  if (move != MG_MOVE_DOWN)
    return mg_columns_move (self->columns, chart, move, hit);
  if (hit->kind == MG_HIT_PART)
    return FALSE;
  *hit = mg_columns_get_hit (self->columns, chart, column);
  return above - 1 == self->first_areas[column] || enter_area (chart, above - 2, hit);
}

static void
describe_other (const MgChart *chart, const MgTimeColumn *column, const Area *area, MgTip *tip)
{
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (MgAmount));

  for (const MgAmount *amount = column->amounts; amount < column->amounts + column->n_amounts;
       amount++)
    if (find_panel (chart->state, chart, amount) == area->panel &&
        is_thin (chart->state, chart, amount, area->panel) &&
        (amount->height > 0) == (area->amount.height > 0))
      g_array_append_vals (held, amount, 1);

  mg_tip_add_heading (tip, _ ("Other"), MG_NO_COLOR);
  mg_describe_amount (chart, &area->amount, tip);
  mg_describe_amounts (chart, (MgAmount *) held->data, held->len, tip);
}

void
mg_stacks_describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const Stacks *self = chart->state;
  const MgTimeColumn *column = &g_array_index (self->columns, MgTimeColumn, hit->item[0]);
  const Area *area;
  double capacity;

  if (hit->kind == MG_HIT_PART)
    {
      mg_columns_describe (self->columns, chart, hit, tip);
      return;
    }
  area = &g_array_index (self->areas, Area, hit->item[1] - 1);
  if (area->n_merged > 0)
    describe_other (chart, column, area, tip);
  else
    {
      const MgValueStyle *style = &chart->styles[area->amount.value];

      mg_tip_add_heading (tip, style->label, style->color);
      mg_describe_amount (chart, &area->amount, tip);
    }
  capacity = mg_panel_get_capacity (get_panel (self, area->panel), chart, column);
  if (capacity > 0)
    mg_tip_add_fact (tip, _ ("Share of the capacity"),
                     mg_format_percent (area->amount.height / capacity).text);
  mg_columns_describe_place (self->columns, chart, hit->item[0], tip);
}
