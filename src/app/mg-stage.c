/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-histogram-page.h"
#include "app/details/mg-matrix-page.h"
#include "app/details/mg-timeline-page.h"
#include "app/mg-chart-bar.h"
#include "app/mg-failure-page.h"
#include "app/mg-notice.h"
#include "app/mg-progress-view.h"
#include "app/mg-stage.h"
#include "app/teach/mg-model-page.h"

#define AGGREGATES_PAGE "aggregates"

struct _MgStage
{
  MgPanel parent_instance;

  GtkStack *states;
  MgChartView *overview;
  GtkStack *pages;
  MgChartBar *bar;
  MgProgressView *progress;

  GSignalGroup *chart_signals;
  gboolean turning_page;
  double plot_left;
};

G_DEFINE_FINAL_TYPE (MgStage, mg_stage, MG_TYPE_PANEL)

static guint chart_changed_signal;

GtkStack *
mg_stage_get_pages (MgStage *self)
{
  return self->pages;
}

static MgChartView *
find_chart_view (GtkWidget *widget)
{
  MgChartView *found = NULL;

  if (widget == NULL || MG_IS_CHART_VIEW (widget))
    return (MgChartView *) widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_chart_view (child);
  return found;
}

MgChartView *
mg_stage_get_chart_view (MgStage *self)
{
  return find_chart_view (gtk_stack_get_visible_child (self->pages));
}

static void
on_drawn (MgStage *self)
{
  MgChartView *view = mg_stage_get_chart_view (self);
  MgChart *chart = view != NULL ? mg_chart_view_get_chart (view) : NULL;

  /* Unzoomed, the overview and the chart show the same times, which should line up. */
  if (chart != NULL && mg_chart_get_spec (chart)->view->flags & MG_VIEW_TIME_AXIS &&
      !mg_document_is_zoomed_in_time (mg_panel_get_document (self)) &&
      mg_chart_get_plot (chart)->x != self->plot_left)
    {
      self->plot_left = mg_chart_get_plot (chart)->x;
      mg_chart_view_invalidate (self->overview);
    }
  mg_chart_bar_set_chart (self->bar, chart);
  g_signal_emit (self, chart_changed_signal, 0);
}

static void
on_prepare_overview (MgStage *self, MgChartSpec *spec)
{
  spec->plot_left = self->plot_left;
}

static void
on_page_changed (MgStage *self)
{
  MgDocument *document = mg_panel_get_document (self);
  const char *name = gtk_stack_get_visible_child_name (self->pages);

  if (document == NULL || name == NULL)
    return;

  g_signal_group_set_target (self->chart_signals, mg_stage_get_chart_view (self));
  on_drawn (self);
  if (!self->turning_page)
    mg_document_set_view (document, g_str_equal (name, AGGREGATES_PAGE) ? NULL : name);
}

static void
on_cancel (MgStage *self)
{
  mg_document_cancel (mg_panel_get_document (self));
}

static void
activate_list_values (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_chart_bar_list_values (MG_STAGE (widget)->bar);
}

static void
turn_page (MgStage *self, const MgView *view)
{
  gboolean has_page = view != NULL && gtk_stack_get_child_by_name (self->pages, view->name) != NULL;

  self->turning_page = TRUE;
  gtk_stack_set_visible_child_name (self->pages, has_page ? view->name : AGGREGATES_PAGE);
  self->turning_page = FALSE;
}

static void
mg_stage_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgStage *self = MG_STAGE (panel);
  const MgView *view = mg_view_find (mg_document_get_request (document)->view);
  gboolean reads_trace = view != NULL && view->flags & MG_VIEW_READS_TRACE;
  gboolean slow = mg_worker_get_slow (mg_document_get_worker (document));
  const char *state = mg_document_get_analysis (document) != NULL ? "picture" : "waiting";

  if (changes & MG_CHANGE_SOURCE)
    mg_progress_view_set_worker (self->progress, mg_document_get_worker (document));
  if (changes & MG_CHANGE_REQUEST)
    turn_page (self, view);

  if (mg_document_get_error (document) != NULL && !slow)
    state = "failure";
  gtk_stack_set_visible_child_name (self->states, state);
  gtk_widget_set_opacity (GTK_WIDGET (self->pages), slow && !reads_trace ? 0.35 : 1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_BUSY, slow, -1);
}

static void
mg_stage_finalize (GObject *object)
{
  g_object_unref (MG_STAGE (object)->chart_signals);
  G_OBJECT_CLASS (mg_stage_parent_class)->finalize (object);
}

static void
mg_stage_class_init (MgStageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_stage_finalize;
  MG_PANEL_CLASS (klass)->update = mg_stage_update;
  chart_changed_signal = g_signal_new ("chart-changed", MG_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "stage.list-values", NULL, activate_list_values);

  g_type_ensure (MG_TYPE_CHART_BAR);
  g_type_ensure (MG_TYPE_CHART_VIEW);
  g_type_ensure (MG_TYPE_FAILURE_PAGE);
  g_type_ensure (MG_TYPE_HISTOGRAM_PAGE);
  g_type_ensure (MG_TYPE_MATRIX_PAGE);
  g_type_ensure (MG_TYPE_TIMELINE_PAGE);
  g_type_ensure (MG_TYPE_MODEL_PAGE);
  g_type_ensure (MG_TYPE_NOTICE);
  g_type_ensure (MG_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-stage.ui");
  gtk_widget_class_bind_template_child (widget_class, MgStage, states);
  gtk_widget_class_bind_template_child (widget_class, MgStage, pages);
  gtk_widget_class_bind_template_child (widget_class, MgStage, bar);
  gtk_widget_class_bind_template_child (widget_class, MgStage, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_child (widget_class, MgStage, overview);
  gtk_widget_class_bind_template_callback (widget_class, on_prepare_overview);
}

static void
mg_stage_init (MgStage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->chart_signals = g_signal_group_new (MG_TYPE_CHART_VIEW);
  g_signal_group_connect_swapped (self->chart_signals, "drawn", G_CALLBACK (on_drawn), self);
  g_signal_group_set_target (self->chart_signals, mg_stage_get_chart_view (self));
}
