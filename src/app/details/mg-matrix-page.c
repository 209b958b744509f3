/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-matrix-page.h"

#include "app/details/mg-view-options.h"
#include "app/mg-chart-view.h"
#include "chart/details/mg-details.h"

struct _MgMatrixPage
{
  MgPanel parent_instance;

  MgChartView *view;
  GtkWidget *levels;

  GActionMap *options;
};

G_DEFINE_FINAL_TYPE (MgMatrixPage, mg_matrix_page, MG_TYPE_PANEL)

/* A click must not select, since the matrix would then shrink to the cell. */
static gboolean
on_picked (MgMatrixPage *self, const MgHit *hit, gboolean activated)
{
  const MgChartSpec *spec = mg_chart_get_spec (mg_chart_view_get_chart (self->view));

  if (hit->kind == MG_HIT_ITEM && activated && hit->n_rows > 0)
    {
      mg_document_zoom (mg_panel_get_document (self),
                        &(MgRegion){ spec->start, spec->end, hit->first_row, hit->n_rows }, FALSE);
      mg_view_options_set (self, MG_OPTION_LEVEL, NULL, NULL);
    }
  return TRUE;
}

static void
on_drawn (MgMatrixPage *self)
{
  const MgChart *chart = mg_chart_view_get_chart (self->view);
  guint n_levels = chart != NULL ? mg_matrix_get_n_levels (chart) : 0;
  guint level = chart != NULL ? mg_matrix_get_level (chart) : 0;

  gtk_widget_set_visible (self->levels, n_levels > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "matrix.fold", level > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "matrix.unfold", level < n_levels);
}

static void
activate_level (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const MgChart *chart = mg_chart_view_get_chart (MG_MATRIX_PAGE (widget)->view);
  g_autofree char *level = NULL;

  if (chart == NULL)
    return;
  level = g_strdup_printf ("%u", mg_matrix_get_level (chart) +
                                     (g_str_equal (action, "matrix.fold") ? -1 : 1));
  mg_view_options_set (widget, MG_OPTION_LEVEL, level, NULL);
}

static void
mg_matrix_page_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  mg_view_options_update_actions (panel, MG_MATRIX_PAGE (panel)->options);
}

static void
mg_matrix_page_class_init (MgMatrixPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_matrix_page_update;
  g_type_ensure (MG_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/details/mg-matrix-page.ui");
  gtk_widget_class_bind_template_child (widget_class, MgMatrixPage, view);
  gtk_widget_class_bind_template_child (widget_class, MgMatrixPage, levels);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_drawn);
  gtk_widget_class_install_action (widget_class, "matrix.fold", NULL, activate_level);
  gtk_widget_class_install_action (widget_class, "matrix.unfold", NULL, activate_level);
}

static void
mg_matrix_page_init (MgMatrixPage *self)
{
  static const MgOptionAction options[] = { { "measure", "count" }, { NULL } };

  self->options = mg_view_options_add_actions (self, options);
  gtk_widget_init_template (GTK_WIDGET (self));
}
