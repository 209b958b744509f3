/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-panels.h"

#include <glib/gi18n.h>

#include "chart/mg-axes.h"

/* The share of its capacity that a use must reach for both to go on one scale. */
#define LEAST_USE 0.15
#define HEADROOM 1.05

typedef struct
{
  double above;
  double below;
} Stack;

/* The stacks of one axis over all the columns. */
typedef struct
{
  double highest;
  double lowest;
  double least_top;
} Range;

static Range *
measure_ranges (const MgChart *chart, GArray *columns)
{
  const MgModel *model = chart->analysis->model;
  g_autofree Stack *stacks = g_new (Stack, model->n_axes);
  Range *ranges = g_new0 (Range, model->n_axes);

  for (guint i = 0; i < columns->len; i++)
    {
      const MgTimeColumn *column = &g_array_index (columns, MgTimeColumn, i);

      memset (stacks, 0, model->n_axes * sizeof *stacks);
      for (const MgAmount *amount = column->amounts; amount < column->amounts + column->n_amounts;
           amount++)
        if (!chart->styles[amount->value].hidden)
          {
            Stack *stack = &stacks[model->values[amount->value].axis];

            *(amount->height > 0 ? &stack->above : &stack->below) += amount->height;
          }
      for (guint axis = 0; axis < model->n_axes; axis++)
        {
          double top = stacks[axis].above + stacks[axis].below;

          ranges[axis].highest = fmax (ranges[axis].highest, stacks[axis].above);
          ranges[axis].lowest = fmin (ranges[axis].lowest, stacks[axis].below);
          ranges[axis].least_top = i == 0 ? top : fmin (ranges[axis].least_top, top);
        }
    }
  return ranges;
}

static double
choose_top (const MgChart *chart, const MgPanel *panel, double highest)
{
  double n_producers = chart->analysis->tree->n_rows;

  if (chart->analysis->selection->op->quantity == MG_QUANTITY_TIME &&
      highest <= n_producers * (1 + 1e-9) && highest > 0.7 * n_producers)
    return n_producers;
  if (highest >= LEAST_USE * panel->capacity)
    highest = fmax (highest, panel->capacity);
  return highest * HEADROOM;
}

static MgPanel
make_panel (MgChart *chart, guint index, const Range *range)
{
  const MgModel *model = chart->analysis->model;
  const MgAxis *axis = &model->axes[index];
  MgQuantity quantity = chart->analysis->selection->op->quantity;
  gboolean is_duration = quantity == MG_QUANTITY_MEAN_TIME;
  MgPanel panel = { index, .peak = range->highest };
  double span = range->highest - range->lowest;

  for (guint i = 0; i < model->n_slices && axis->capacity != NULL; i++)
    panel.capacity = fmax (panel.capacity, axis->capacity[i]);
  panel.scale = (MgScale){
    .kind = is_duration                        ? MG_SCALE_DURATION
            : quantity == MG_QUANTITY_FRACTION ? MG_SCALE_PERCENT
                                               : MG_SCALE_NUMBER,
    .min = range->lowest * HEADROOM,
    .max = span > 0 ? choose_top (chart, &panel, range->highest) : 1,
    .title = g_string_chunk_insert (
        chart->strings, mg_format_title (axis->label, is_duration ? NULL : axis->unit).text),
  };
  /* Use against capacity comes first, and a constant last. */
  if (span > 0)
    panel.interest = 1 + (range->highest - range->least_top) / span + 2 * (panel.capacity > 0);
  return panel;
}

static int
compare_interest (gconstpointer a, gconstpointer b)
{
  double one = ((const MgPanel *) a)->interest;
  double two = ((const MgPanel *) b)->interest;

  return (one < two) - (one > two);
}

static int
compare_axes (gconstpointer a, gconstpointer b)
{
  return (int) ((const MgPanel *) a)->axis - (int) ((const MgPanel *) b)->axis;
}

GArray *
mg_panels_new (MgChart *chart, GArray *columns, guint most, guint *n_left_out)
{
  const MgModel *model = chart->analysis->model;
  GArray *self = g_array_new (FALSE, FALSE, sizeof (MgPanel));
  g_autofree Range *ranges = measure_ranges (chart, columns);

  for (guint axis = 0; axis < model->n_axes; axis++)
    if (ranges[axis].highest > ranges[axis].lowest)
      {
        MgPanel panel = make_panel (chart, axis, &ranges[axis]);

        g_array_append_val (self, panel);
      }
  if (self->len == 0)
    g_array_append_vals (self, &(MgPanel){ MG_NONE, { .max = 1 } }, 1);

  most = CLAMP (most, 1, self->len);
  *n_left_out = self->len - most;
  g_array_sort (self, compare_interest);
  g_array_set_size (self, most);
  g_array_sort (self, compare_axes);
  return self;
}

/* The corners of the steps that a level for each slice makes, from left to right. */
static GArray *
trace_steps (const MgPanel *self, const MgChart *chart, const double *levels)
{
  const MgModel *model = chart->analysis->model;
  GArray *points = g_array_new (FALSE, FALSE, sizeof (MgPoint));

  for (guint i = 0; i < model->n_slices; i++)
    {
      double y =
          mg_theme_snap (&chart->theme, mg_scale_get_y (&self->scale, &self->box, levels[i]));
      MgPoint step[] = {
        { mg_theme_snap (&chart->theme, mg_chart_get_slice_x (chart, i)), y },
        { mg_theme_snap (&chart->theme, mg_chart_get_slice_x (chart, i + 1)), y },
      };

      if (i > 0 &&
          (g_array_index (points, MgPoint, points->len - 1).y == y || step[0].x == step[1].x))
        g_array_index (points, MgPoint, points->len - 1).x = step[1].x;
      else
        g_array_append_vals (points, step, G_N_ELEMENTS (step));
    }
  return points;
}

static GArray *
trace_capacity (const MgPanel *self, const MgChart *chart)
{
  return trace_steps (self, chart, chart->analysis->model->axes[self->axis].capacity);
}

static void
add_capacity_fill (const MgPanel *self, MgChart *chart)
{
  g_autoptr (GArray) points = trace_capacity (self, chart);
  double zero = mg_theme_snap (&chart->theme, mg_scale_get_y (&self->scale, &self->box, 0));
  MgPoint foot[] = { { g_array_index (points, MgPoint, points->len - 1).x, zero },
                     { g_array_index (points, MgPoint, 0).x, zero } };

  g_array_append_vals (points, foot, G_N_ELEMENTS (foot));
  mg_scene_add_polygon (chart->scene, (MgPoint *) points->data, points->len, chart->theme.ink,
                        0.05);
}

void
mg_panel_add_capacity_line (const MgPanel *self, MgChart *chart)
{
  g_autoptr (GArray) points = trace_capacity (self, chart);

  mg_scene_add_line (chart->scene, (MgPoint *) points->data, points->len, 2 * chart->theme.line,
                     TRUE, chart->theme.dim_ink);
}

void
mg_panel_add_slice_line (const MgPanel *self, MgChart *chart, GArray *slices)
{
  const MgModel *model = chart->analysis->model;
  g_autofree double *levels = g_new0 (double, model->n_slices);
  g_autoptr (GArray) points = NULL;

  for (guint i = 0; i < slices->len; i++)
    {
      const MgTimeColumn *column = &g_array_index (slices, MgTimeColumn, i);
      double level = 0;

      for (const MgAmount *amount = column->amounts; amount < column->amounts + column->n_amounts;
           amount++)
        if (!chart->styles[amount->value].hidden && model->values[amount->value].axis == self->axis)
          level += amount->height;
      for (guint slice = column->first; slice <= column->last; slice++)
        levels[slice] = level;
    }
  points = trace_steps (self, chart, levels);
  mg_scene_add_steps (chart->scene, (MgPoint *) points->data, points->len, chart->theme.ink, 0.55);
}

double
mg_panel_get_capacity (const MgPanel *self, const MgChart *chart, const MgTimeColumn *column)
{
  double sum = 0;

  for (guint i = column->first; i <= column->last && self->capacity > 0; i++)
    sum += chart->analysis->model->axes[self->axis].capacity[i];
  return sum / (column->last - column->first + 1);
}

static void
add_capacity_note (const MgPanel *self, MgChart *chart, const MgRect *title)
{
  const char *unit = chart->analysis->model->axes[self->axis].unit;
  /* Translators: how much of a resource is used, such as "up to 80% of 64 Gflop/s". */
  MgPhrase note =
      mg_phrase_printf (_ ("up to %s of %s"), mg_format_percent (self->peak / self->capacity).text,
                        mg_format_amount (self->capacity, unit).text);
  double room = self->box.width - title->width - chart->theme.em;

  if (title->width > 0 && mg_scene_measure (chart->scene, note.text, MG_TEXT_SMALL) <= room)
    mg_scene_add_label (chart->scene, &(MgLabel){ note.text, MG_TEXT_SMALL, chart->theme.dim_ink,
                                                  self->box.x + self->box.width, title->y, 1 });
}

void
mg_panels_lay_out (GArray *self, MgChart *chart)
{
  MgPanel *panels = (MgPanel *) self->data;
  MgRect body = mg_axes_lay_out_frame (chart, NULL);
  double head = mg_axes_measure_y_title (chart, &panels[0].scale);
  double gap = round (0.9 * chart->theme.em);
  double pitch = (body.height + gap) / self->len;
  double height = fmax (pitch - gap - head, 2);
  double left = 0;

  for (guint i = 0; i < self->len; i++)
    left = fmax (left, mg_axes_measure_y (chart, &panels[i].scale, height));
  mg_axes_set_plot (chart, &body, left, head);

  for (guint i = 0; i < self->len; i++)
    {
      double top = body.y + i * pitch + head;
      MgRect title;

      panels[i].box = mg_theme_snap_box (&chart->theme, chart->plot.x, top,
                                         chart->plot.x + chart->plot.width, top + height);
      if (panels[i].axis == MG_NONE)
        continue;
      if (mg_panel_shows_capacity (&panels[i]))
        add_capacity_fill (&panels[i], chart);
      title = mg_axes_add_y (chart, &panels[i].scale, &panels[i].box);
      if (panels[i].capacity > 0)
        add_capacity_note (&panels[i], chart, &title);
    }
  mg_axes_add_x (chart, NULL);
}
