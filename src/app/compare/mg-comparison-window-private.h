/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/compare/mg-comparison-window.h"
#include "app/compare/mg-run-pair.h"
#include "app/compare/mg-run-panel.h"
#include "app/mg-chooser.h"

struct _MgComparisonWindow
{
  AdwApplicationWindow parent_instance;

  MgChooser *view_chooser;
  GtkLabel *first_title;
  GtkLabel *second_title;
  MgRunPanel *first_panel;
  MgRunPanel *second_panel;
  GtkDrawingArea *ribbon;
  GtkBox *sheet;

  MgRunPair *pair;
  MgWorker *exporter;
  double plot_left; /* the wider of the two charts' margins, for the view that they show */
  const MgView *plot_view;
};

MgChartView *mg_comparison_window_get_chart_view (MgComparisonWindow *self, guint run);
/* Gives each panel its run. */
void mg_comparison_window_show_runs (MgComparisonWindow *self);

void mg_comparison_window_class_add_actions (GtkWidgetClass *klass);
void mg_comparison_window_update_actions (MgComparisonWindow *self);
