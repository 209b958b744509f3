/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/compare/mg-run-panel.h"

#include "app/mg-failure-page.h"
#include "app/mg-progress-view.h"

struct _MgRunPanel
{
  MgPanel parent_instance;

  GtkStack *states;
  MgChartView *chart_view;
  MgProgressView *progress;

  const MgView *view;
};

G_DEFINE_FINAL_TYPE (MgRunPanel, mg_run_panel, MG_TYPE_PANEL)

MgChartView *
mg_run_panel_get_chart_view (MgRunPanel *self)
{
  return self->chart_view;
}

static void
on_cancel (MgRunPanel *self)
{
  mg_document_cancel (mg_panel_get_document (self));
}

static void
mg_run_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgRunPanel *self = MG_RUN_PANEL (panel);
  const MgView *view = mg_document_get_view (document);

  if (changes & MG_CHANGE_SOURCE)
    mg_progress_view_set_worker (self->progress, mg_document_get_worker (document));
  if (view != NULL && view != self->view)
    {
      self->view = view;
      g_object_set (self->chart_view, "view", view->name, NULL);
    }
  gtk_stack_set_visible_child_name (self->states,
                                    mg_document_get_error (document) != NULL ? "failure" : "chart");
}

static void
mg_run_panel_class_init (MgRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_run_panel_update;
  g_type_ensure (MG_TYPE_CHART_VIEW);
  g_type_ensure (MG_TYPE_FAILURE_PAGE);
  g_type_ensure (MG_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/compare/mg-run-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgRunPanel, states);
  gtk_widget_class_bind_template_child (widget_class, MgRunPanel, chart_view);
  gtk_widget_class_bind_template_child (widget_class, MgRunPanel, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
mg_run_panel_init (MgRunPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
