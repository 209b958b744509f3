/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-chart-view.h"
#include "app/mg-picture.h"

typedef enum
{
  MG_CHART_ROLE_MAIN,
  MG_CHART_ROLE_OVERVIEW, /* its selection is the zoom */
  MG_CHART_ROLE_CURVES,   /* its selection is the level */
} MgChartRole;

struct _MgChartView
{
  MgPanel parent_instance;

  const MgView *view; /* NULL for the document's space operator */
  MgChartRole role;
  gboolean legend;

  MgWorker *worker;
  MgRequest *drawn_request;   /* the document's, when the newest drawing began */
  MgAnalysis *drawn_analysis; /* the same */
  MgLook drawn_look;
  int drawn_width;
  int drawn_height;
  gboolean stale;
  guint draw_source;

  MgChart *chart;
  GdkTexture *texture;
  char *failure;

  MgHit hover;
  MgHit focus;
  GtkWidget *menu;

  /* Gestures. */
  gboolean pointer_inside;
  double pointer_x;
  double pointer_y;
  gboolean dragging;
  gboolean panning;
  MgRegion gesture_zoom; /* the zoom when the gesture began */
  MgRegion band;         /* on the overview, what is being dragged out */
  double pinch_scale;
  gint64 last_zoom_us;
};

void mg_chart_view_add_pointer_input (MgChartView *self);
void mg_chart_view_add_key_input (MgChartView *self);

/* Whether there is a chart, and an analysis to act on. */
gboolean mg_chart_view_is_live (MgChartView *self);
void mg_chart_view_update_hover (MgChartView *self);

/* Selects @hit, or with @activated goes into it. */
void mg_chart_view_pick (MgChartView *self, const MgHit *hit, gboolean activated);
void mg_chart_view_show_menu (MgChartView *self, const MgHit *hit, double x, double y);
/* Whether a zoom now is part of the gesture that made the last one. */
gboolean mg_chart_view_zoom_continues (MgChartView *self);
