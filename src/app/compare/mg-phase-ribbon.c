/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/compare/mg-phase-ribbon.h"

#include <math.h>

/* Cairo's coordinates overflow on a deep zoom. */
#define FAR_PX 1e5

static void
set_color (GtkWidget *widget, cairo_t *cr, const char *name, double alpha)
{
  GdkRGBA color = { 0.5, 0.5, 0.5, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha * alpha);
}

static double
get_x (const MgChart *chart, MgTime time)
{
  return floor (CLAMP (mg_chart_get_x (chart, time), -FAR_PX, FAR_PX)) + 0.5;
}

static void
trace_curve (cairo_t *cr, double from_x, double from_y, double to_x, double to_y)
{
  double middle = (from_y + to_y) / 2;

  cairo_line_to (cr, from_x, from_y);
  cairo_curve_to (cr, from_x, middle, to_x, middle, to_x, to_y);
}

void
mg_phase_ribbon_draw (GtkWidget *area, cairo_t *cr, const MgComparison *comparison,
                      MgChart *const charts[2])
{
  const MgRect *plot = mg_chart_get_plot (charts[0]);
  double height = gtk_widget_get_height (area);

  cairo_rectangle (cr, plot->x, 0, plot->width + 1, height);
  cairo_clip (cr);
  cairo_set_line_width (cr, 1);
  for (guint i = 0; i < comparison->n_phases; i++)
    {
      const MgPhaseChange *phase = &comparison->phases[i];

      /* The outline's top and foot lie outside the area. */
      trace_curve (cr, get_x (charts[0], phase->start[0]), -1, get_x (charts[1], phase->start[1]),
                   height + 1);
      trace_curve (cr, get_x (charts[1], phase->end[1]), height + 1,
                   get_x (charts[0], phase->end[0]), -1);
      if (i == comparison->main_phase)
        set_color (area, cr, phase->change > 0 ? "error_color" : "success_color", 0.25);
      else
        set_color (area, cr, "view_fg_color", 0.06);
      cairo_fill_preserve (cr);
      set_color (area, cr, "view_fg_color", 0.3);
      cairo_stroke (cr);
    }
}

void
mg_phase_ribbon_draw_edges (GtkWidget *widget, cairo_t *cr, const MgComparison *comparison,
                            guint run, const MgChart *chart)
{
  const MgRect *plot = mg_chart_get_plot (chart);

  cairo_save (cr);
  for (guint i = 1; i < comparison->n_phases; i++)
    {
      double x = get_x (chart, comparison->phases[i].start[run]);

      if (x < plot->x || x > plot->x + plot->width)
        continue;
      cairo_move_to (cr, x, plot->y);
      cairo_line_to (cr, x, plot->y + plot->height);
    }
  cairo_set_line_width (cr, 1);
  set_color (widget, cr, "view_bg_color", 1);
  cairo_stroke_preserve (cr);
  cairo_set_dash (cr, (double[]){ 4, 4 }, 2, 0);
  set_color (widget, cr, "view_fg_color", 1);
  cairo_stroke (cr);
  cairo_restore (cr);
}
