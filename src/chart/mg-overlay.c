/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-chart-private.h"

#include "chart/mg-color.h"

#define VEIL_OPACITY 0.6

static void
trace_inside (cairo_t *cr, const MgRect *box, double width)
{
  /* What is too thin for its outline gets it around its middle. */
  double across = fmax (box->width - width, width);
  double down = fmax (box->height - width, width);

  cairo_rectangle (cr, box->x + (box->width - across) / 2, box->y + (box->height - down) / 2,
                   across, down);
}

/* The halo keeps the line visible on any colour. */
static void
stroke_with_halo (const MgTheme *theme, cairo_t *cr, MgColor color, double width)
{
  mg_color_set_source (cr, theme->background, 0.9);
  cairo_set_line_width (cr, width + 2 * theme->line);
  cairo_stroke_preserve (cr);
  mg_color_set_source (cr, color, 1);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static void
draw_hit (const MgChart *self, cairo_t *cr, const MgHit *hit, MgColor color, double width)
{
  const MgViewClass *class = self->spec.view->class;

  if (hit == NULL || hit->kind == MG_HIT_NONE)
    return;
  if (hit->kind == MG_HIT_LEGEND || hit->kind == MG_HIT_NODE)
    {
      mg_cairo_rounded_box (cr, &hit->area, self->theme.em / 3);
      mg_color_set_source (cr, color, 0.12);
      cairo_fill (cr);
      return;
    }
  if (class->trace_outline != NULL)
    class->trace_outline (self, cr, hit);
  else
    trace_inside (cr, &hit->area, width);
  stroke_with_halo (&self->theme, cr, color, width);
}

static void
draw_selection (const MgChart *self, cairo_t *cr, const MgRegion *region)
{
  const MgRect *plot = &self->plot;
  const MgTheme *theme = &self->theme;
  gboolean has_rows = (self->spec.view->flags & MG_VIEW_ROWS) && region->n_rows > 0;
  double left = fmax (plot->x, mg_chart_get_x (self, region->start));
  double right = fmin (plot->x + plot->width, mg_chart_get_x (self, region->end));
  double top = plot->y;
  double bottom = plot->y + plot->height;
  MgRect box;

  if (has_rows)
    {
      top = fmax (top, mg_chart_get_y (self, region->first_row));
      bottom = fmin (bottom, mg_chart_get_y (self, region->first_row + region->n_rows));
    }
  if (left >= right || top >= bottom)
    return;
  box = mg_theme_snap_box (theme, left, top, right, bottom);

  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  mg_cairo_rounded_box (cr, plot, 0);
  mg_cairo_rounded_box (cr, &box, 0);
  mg_color_set_source (cr, theme->background, VEIL_OPACITY);
  cairo_fill (cr);

  /* Around it, not in it, so that a thin selection still shows what it holds. */
  cairo_rectangle (cr, box.x - theme->line, box.y - theme->line, box.width + 2 * theme->line,
                   box.height + 2 * theme->line);
  mg_color_set_source (cr, theme->accent, 1);
  cairo_set_line_width (cr, 2 * theme->line);
  cairo_stroke (cr);
}

void
mg_chart_draw_overlay (const MgChart *self, cairo_t *cr, const MgOverlay *overlay)
{
  const MgTheme *theme = &self->theme;

  cairo_save (cr);
  cairo_new_path (cr);
  if (overlay->selection.start < overlay->selection.end &&
      (self->spec.view->flags & MG_VIEW_TIME_AXIS))
    draw_selection (self, cr, &overlay->selection);
  draw_hit (self, cr, overlay->hover, theme->ink, 2 * theme->line);
  draw_hit (self, cr, overlay->focus, theme->accent, 3 * theme->line);
  cairo_restore (cr);
}
