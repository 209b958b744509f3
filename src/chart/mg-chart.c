/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-chart-private.h"

#include <glib/gi18n.h>

#include "chart/mg-caption.h"
#include "chart/mg-legend.h"
#include "chart/mg-tree-axis.h"
#include "util/mg-error.h"

gboolean
mg_chart_spec_init (MgChartSpec *self, MgAnalysis *analysis, GError **error)
{
  const MgRequest *request = analysis->request;

  *self = (MgChartSpec){
    .view = request->view != NULL ? mg_view_require (request->view, error)
                                  : mg_view_get_default (analysis),
    .analysis = analysis,
    .look.time_unit = request->time_unit,
    .first_row = request->first_row,
    .n_rows = request->n_rows,
    .options = (const char *const *) request->view_options,
  };
  return self->view != NULL;
}

static gboolean
check_view (const MgView *view, const MgAnalysis *analysis, GError **error)
{
  const char *objection = mg_view_get_objection (view, analysis);
  gboolean in_space = analysis->request->dimension == MG_DIMENSION_SPACE_TIME;

  if (objection == NULL && !(view->flags & (MG_VIEW_ANY_DIMENSION | MG_VIEW_READS_TRACE)) &&
      in_space != ((view->flags & MG_VIEW_SPACE_TIME) != 0))
    objection = in_space ? _ ("This view shows a partition of time alone.")
                         : _ ("This view shows a partition of space and time.");
  if (objection != NULL)
    {
      g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, objection);
      return FALSE;
    }
  return TRUE;
}

static const char *
keep (MgChart *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->strings, text) : NULL;
}

static void
take_spec (MgChart *self, const MgChartSpec *given)
{
  MgChartSpec *spec = &self->spec;
  MgAnalysis *analysis = mg_analysis_ref (given->analysis);
  guint n_rows = analysis->tree->n_rows;

  *spec = *given;
  spec->width = MAX (spec->width, 1);
  spec->height = MAX (spec->height, 1);
  spec->title = keep (self, spec->title != NULL ? spec->title : analysis->source->name);
  spec->look.font = keep (self, spec->look.font);
  spec->look.time_unit = keep (self, spec->look.time_unit);
  spec->look.palette = spec->look.palette != NULL ? mg_palette_copy (spec->look.palette)
                                                  : mg_palette_new_for_request (analysis->request);
  spec->options = (const char *const *) g_strdupv ((GStrv) spec->options);
  if (spec->color_source != NULL)
    mg_trace_ref ((MgTrace *) spec->color_source);

  if (spec->start >= spec->end)
    {
      spec->start = analysis->model->slicing->start;
      spec->end = analysis->model->slicing->end;
    }
  if (spec->n_rows == 0 || spec->first_row >= n_rows)
    {
      spec->first_row = 0;
      spec->n_rows = n_rows;
    }
  spec->n_rows = MIN (spec->n_rows, n_rows - spec->first_row);
}

MgChart *
mg_chart_new (const MgChartSpec *spec, MgProgress *progress, GError **error)
{
  g_autoptr (MgChart) self = NULL;
  const MgLook *look;

  if (!check_view (spec->view, spec->analysis, error))
    return NULL;

  self = g_atomic_rc_box_new0 (MgChart);
  self->strings = g_string_chunk_new (1024);
  take_spec (self, spec);
  look = &self->spec.look;
  self->analysis = spec->analysis;
  self->trace = spec->analysis->trace;
  mg_theme_init (&self->theme, look, self->spec.width);
  self->time_format = mg_time_format_make (&self->trace->clock, look->time_unit);
  self->colors = mg_color_map_new (self->trace, spec->color_source, look->palette, look->dark,
                                   spec->previous != NULL ? spec->previous->colors : NULL);
  self->scene = mg_scene_new (&self->theme);
  self->legend = g_array_new (FALSE, FALSE, sizeof (MgLegendEntry));
  self->targets = g_array_new (FALSE, FALSE, sizeof (MgHit));

  if (!look->transparent)
    mg_scene_add_box (self->scene,
                      &(MgRect){ 0, 0, ceil (self->spec.width), ceil (self->spec.height) },
                      self->theme.background);
  if (!spec->view->class->lay_out (self, progress, error))
    return NULL;
  self->spec.previous = NULL;
  mg_scene_seal (self->scene);
  return g_steal_pointer (&self);
}

MgChart *
mg_chart_ref (MgChart *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
chart_clear (gpointer data)
{
  MgChart *self = data;

  if (self->state != NULL)
    self->spec.view->class->free_state (self->state);
  g_free (self->row_tops);
  g_free (self->ranking);
  g_free (self->styles);
  g_array_unref (self->targets);
  g_array_unref (self->legend);
  mg_scene_free (self->scene);
  mg_color_map_free (self->colors);
  if (self->spec.color_source != NULL)
    mg_trace_unref ((MgTrace *) self->spec.color_source);
  g_strfreev ((GStrv) self->spec.options);
  mg_palette_free ((MgPalette *) self->spec.look.palette);
  mg_analysis_unref (self->spec.analysis);
  g_string_chunk_free (self->strings);
}

void
mg_chart_unref (MgChart *self)
{
  g_atomic_rc_box_release_full (self, chart_clear);
}

const MgChartSpec *
mg_chart_get_spec (const MgChart *self)
{
  return &self->spec;
}

const MgRect *
mg_chart_get_plot (const MgChart *self)
{
  return &self->plot;
}

const char *
mg_chart_get_option (const MgChart *self, const char *name)
{
  const char *found = NULL;
  gsize length = strlen (name);

  for (const char *const *option = self->spec.options; option != NULL && *option != NULL; option++)
    if (strncmp (*option, name, length) == 0 && (*option)[length] == '=')
      found = *option + length + 1;
  return found;
}

MgColor
mg_chart_get_color (const MgChart *self, guint32 value)
{
  return mg_color_map_get (self->colors, value);
}

void
mg_chart_draw (const MgChart *self, cairo_t *cr)
{
  mg_scene_draw (self->scene, cr);
}

cairo_surface_t *
mg_chart_render (const MgChart *self)
{
  double scale = self->theme.scale;
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, ceil (self->spec.width * scale), ceil (self->spec.height * scale));
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  mg_chart_draw (self, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static double
get_place (const MgChart *self, double x)
{
  return CLAMP ((x - self->plot.x) / self->plot.width, 0, 1);
}

MgTime
mg_chart_get_time_at (const MgChart *self, double x)
{
  return self->spec.start + llround (get_place (self, x) * (self->spec.end - self->spec.start));
}

static double
get_offset_x (const MgChart *self, double offset)
{
  return self->plot.x + self->plot.width * (offset / (self->spec.end - self->spec.start));
}

double
mg_chart_get_x (const MgChart *self, MgTime time)
{
  return get_offset_x (self, time - self->spec.start);
}

double
mg_chart_get_slice_x (const MgChart *self, guint slice)
{
  const MgSlicing *slicing = self->analysis->model->slicing;
  double x = get_offset_x (self, slicing->start - self->spec.start + slicing->edges[slice]);

  return CLAMP (x, self->plot.x, self->plot.x + self->plot.width);
}

guint
mg_chart_get_slice_at (const MgChart *self, double x)
{
  guint low = 0;
  guint high = self->analysis->model->n_slices - 1;

  /* By the edges as they are drawn, so that the pointer and the picture agree to the pixel. */
  while (low < high)
    {
      guint middle = (low + high + 1) / 2;

      if (mg_theme_snap (&self->theme, mg_chart_get_slice_x (self, middle)) <= x)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

gboolean
mg_chart_covers (const MgChart *self, double x)
{
  return x >= mg_chart_get_slice_x (self, 0) &&
         x <= mg_chart_get_slice_x (self, self->analysis->model->n_slices);
}

guint
mg_chart_get_row_at (const MgChart *self, double y)
{
  double row = floor ((y - self->plot.y) / self->plot.height * self->spec.n_rows);
  guint low = 0;
  guint high = self->spec.n_rows - 1;

  if (self->row_tops == NULL)
    return self->spec.first_row + (guint) CLAMP (row, low, high);
  while (low < high)
    {
      guint middle = (low + high + 1) / 2;

      if (self->row_tops[middle] <= y)
        low = middle;
      else
        high = middle - 1;
    }
  return self->spec.first_row + low;
}

double
mg_chart_get_y (const MgChart *self, guint row)
{
  guint index = MIN (MAX (row, self->spec.first_row) - self->spec.first_row, self->spec.n_rows);

  if (self->row_tops != NULL)
    return self->row_tops[index];
  return self->plot.y + self->plot.height * index / self->spec.n_rows;
}

gboolean
mg_chart_pick (const MgChart *self, double x, double y, MgHit *hit)
{
  const MgViewClass *class = self->spec.view->class;

  *hit = MG_HIT_INIT (MG_HIT_NONE);
  if (mg_rect_contains (&self->plot, x, y))
    return class->pick != NULL && class->pick (self, x, y, hit);

  for (guint i = 0; i < self->targets->len; i++)
    if (mg_rect_contains (&g_array_index (self->targets, MgHit, i).area, x, y))
      {
        *hit = g_array_index (self->targets, MgHit, i);
        return TRUE;
      }
  return FALSE;
}

gboolean
mg_hit_equal (const MgHit *a, const MgHit *b)
{
  if (a->kind == MG_HIT_NONE || a->kind != b->kind)
    return a->kind == b->kind;
  /* Other kinds keep in their items only how they were reached. */
  if (a->kind == MG_HIT_ITEM && (a->item[0] != b->item[0] || a->item[1] != b->item[1]))
    return FALSE;
  return a->part == b->part && a->value == b->value && a->node == b->node && a->level == b->level &&
         a->start == b->start && a->end == b->end && a->first_row == b->first_row &&
         a->n_rows == b->n_rows && a->area.x == b->area.x && a->area.y == b->area.y;
}

gboolean
mg_chart_move (const MgChart *self, MgMove move, MgHit *hit)
{
  const MgViewClass *class = self->spec.view->class;
  MgHit moved = *hit;

  if (move != MG_MOVE_LAST &&
      (hit->kind == MG_HIT_NONE || hit->kind == MG_HIT_LEGEND || hit->kind == MG_HIT_NODE))
    move = MG_MOVE_FIRST;
  if (move == MG_MOVE_FIRST || move == MG_MOVE_LAST)
    moved = MG_HIT_INIT (MG_HIT_NONE);
  if (class->move == NULL || !class->move (self, move, &moved))
    return FALSE;
  *hit = moved;
  return TRUE;
}

static char *
describe (const MgChart *self, const MgHit *hit, MgTipStyle style)
{
  MgTip *tip = mg_tip_new (style);

  if (hit == NULL)
    mg_caption_describe (self, tip);
  else if (hit->kind == MG_HIT_LEGEND)
    mg_legend_describe (self, hit, tip);
  else if (hit->kind == MG_HIT_NODE && hit->node != MG_NONE)
    mg_tree_axis_describe (self, hit, tip);
  else if (hit->kind != MG_HIT_NONE && self->spec.view->class->describe != NULL)
    self->spec.view->class->describe (self, hit, tip);
  return mg_tip_free_to_string (tip);
}

char *
mg_chart_dup_tooltip (const MgChart *self, const MgHit *hit)
{
  return describe (self, hit, MG_TIP_MARKUP);
}

char *
mg_chart_dup_description (const MgChart *self, const MgHit *hit)
{
  return describe (self, hit, MG_TIP_SPEECH);
}
