/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-inspector.h"
#include "app/mg-chart-view.h"
#include "app/mg-findings-panel.h"
#include "app/mg-statistics-panel.h"

struct _MgInspector
{
  MgPanel parent_instance;

  GtkStack *pages;
  MgStatisticsPanel *statistics;
};

G_DEFINE_FINAL_TYPE (MgInspector, mg_inspector, MG_TYPE_PANEL)

GtkStack *
mg_inspector_get_pages (MgInspector *self)
{
  return self->pages;
}

void
mg_inspector_set_chart (MgInspector *self, MgChart *chart)
{
  mg_statistics_panel_set_chart (self->statistics, chart);
}

/* After a failed request, all that it shows is about a picture that is no longer there. */
static void
mg_inspector_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  gtk_widget_set_sensitive (GTK_WIDGET (panel), mg_document_get_analysis (document) != NULL &&
                                                    mg_document_get_error (document) == NULL);
}

static void
mg_inspector_class_init (MgInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_inspector_update;
  g_type_ensure (MG_TYPE_CHART_VIEW);
  g_type_ensure (MG_TYPE_FINDINGS_PANEL);
  g_type_ensure (MG_TYPE_STATISTICS_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, MgInspector, pages);
  gtk_widget_class_bind_template_child (widget_class, MgInspector, statistics);
}

static void
mg_inspector_init (MgInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
