/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/compare/mg-comparison-window-private.h"

#include <glib/gi18n.h>

#include "app/compare/mg-comparison-sheet.h"
#include "app/compare/mg-phase-ribbon.h"
#include "app/mg-colors.h"
#include "app/mg-paths.h"
#include "app/teach/mg-prose.h"

G_DEFINE_FINAL_TYPE (MgComparisonWindow, mg_comparison_window, ADW_TYPE_APPLICATION_WINDOW)

MgChartView *
mg_comparison_window_get_chart_view (MgComparisonWindow *self, guint run)
{
  return mg_run_panel_get_chart_view (run == 0 ? self->first_panel : self->second_panel);
}

static guint
get_run (MgComparisonWindow *self, MgChartView *view)
{
  return view == mg_comparison_window_get_chart_view (self, 1);
}

static void
on_prepare (MgComparisonWindow *self, MgChartSpec *spec, MgChartView *view)
{
  const MgComparison *comparison = mg_run_pair_get_comparison (self->pair);
  guint run = get_run (self, view);

  if (spec->view != self->plot_view)
    self->plot_left = 0;
  self->plot_view = spec->view;
  spec->plot_left = self->plot_left;
  /* The lower legend serves both, unless it would lack a value, or each has a ramp of its own. */
  spec->look.legend = run == 1 ||
                      (spec->view->flags & (MG_VIEW_ROWS | MG_VIEW_READS_TRACE)) == MG_VIEW_ROWS ||
                      (comparison != NULL && comparison->unmatched_values[0][0] != NULL);
  mg_run_pair_prepare (self->pair, run, spec);
}

static void
on_drawn (MgComparisonWindow *self, MgChartView *view)
{
  MgChart *chart = mg_chart_view_get_chart (view);

  if (chart != NULL && mg_chart_get_spec (chart)->view == self->plot_view &&
      mg_chart_get_plot (chart)->x > self->plot_left + 1)
    {
      self->plot_left = mg_chart_get_plot (chart)->x;
      mg_chart_view_invalidate (mg_comparison_window_get_chart_view (self, !get_run (self, view)));
    }
  gtk_widget_queue_draw (GTK_WIDGET (self->ribbon));
  mg_comparison_window_update_actions (self);
}

static void
on_draw_overlay (MgComparisonWindow *self, cairo_t *cr, MgChartView *view)
{
  const MgComparison *comparison = mg_run_pair_get_comparison (self->pair);

  if (comparison != NULL)
    mg_phase_ribbon_draw_edges (GTK_WIDGET (view), cr, comparison, get_run (self, view),
                                mg_chart_view_get_chart (view));
}

static void
draw_ribbon (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MgComparisonWindow *self = data;
  const MgComparison *comparison = mg_run_pair_get_comparison (self->pair);
  MgChart *charts[2];

  for (guint run = 0; run < 2; run++)
    charts[run] = mg_chart_view_get_chart (mg_comparison_window_get_chart_view (self, run));
  if (comparison != NULL && charts[0] != NULL && charts[1] != NULL)
    mg_phase_ribbon_draw (GTK_WIDGET (area), cr, comparison, charts);
}

static void
on_moved (MgComparisonWindow *self)
{
  for (guint run = 0; run < 2; run++)
    mg_chart_view_invalidate (mg_comparison_window_get_chart_view (self, run));
}

static void
on_compared (MgComparisonWindow *self)
{
  const MgComparison *comparison = mg_run_pair_get_comparison (self->pair);
  const GError *error = mg_run_pair_get_error (self->pair);

  mg_prose_clear (self->sheet);
  if (comparison != NULL)
    mg_comparison_sheet_fill (self->sheet, comparison);
  else if (error != NULL)
    gtk_box_append (self->sheet, mg_prose_new (error->message, "error"));
  on_moved (self);
}

/* Runs often differ by their folder alone. */
static char *
dup_run_name (MgComparisonWindow *self, guint run)
{
  MgDocument *document = mg_run_pair_get_document (self->pair, run);
  const char *name = mg_document_get_name (document);
  g_autofree char *folder = NULL;

  if (g_str_equal (name, mg_document_get_name (mg_run_pair_get_document (self->pair, !run))))
    folder = mg_paths_dup_display_folder (mg_document_get_request (document)->paths[0]);
  return folder != NULL ? g_build_filename (folder, name, NULL) : g_strdup (name);
}

static void
show_names (MgComparisonWindow *self)
{
  g_autofree char *first = dup_run_name (self, 0);
  g_autofree char *second = dup_run_name (self, 1);
  g_autofree char *first_title = g_strdup_printf (_ ("First run: %s"), first);
  g_autofree char *second_title = g_strdup_printf (_ ("Second run: %s"), second);

  gtk_label_set_text (self->first_title, first_title);
  gtk_label_set_text (self->second_title, second_title);
}

void
mg_comparison_window_show_runs (MgComparisonWindow *self)
{
  mg_panel_set_document (self->first_panel, mg_run_pair_get_document (self->pair, 0));
  mg_panel_set_document (self->second_panel, mg_run_pair_get_document (self->pair, 1));
  show_names (self);
}

static void
on_document_changed (MgComparisonWindow *self, MgChange changes, MgDocument *document)
{
  const MgView *view = mg_document_get_view (document);

  if (changes & MG_CHANGE_SOURCE)
    show_names (self);
  if (changes & MG_CHANGE_SOURCE && mg_document_get_source (document) != NULL)
    mg_colors_recall (document);
  if (view != NULL)
    mg_chooser_set_active (self->view_chooser, view->name, _ (view->label));
  mg_comparison_window_update_actions (self);
}

static void
on_fill_views (MgComparisonWindow *self)
{
  MgAnalysis *analysis = mg_document_get_analysis (mg_run_pair_get_leader (self->pair));

  for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
    if (((*view)->flags & (MG_VIEW_TIME_AXIS | MG_VIEW_UNLISTED)) == MG_VIEW_TIME_AXIS)
      mg_chooser_add (self->view_chooser, (*view)->name, _ ((*view)->label), _ ((*view)->summary),
                      analysis != NULL ? mg_view_get_objection (*view, analysis) : NULL);
}

static void
on_view_chosen (MgComparisonWindow *self, const char *name)
{
  mg_document_set_view (mg_run_pair_get_leader (self->pair), name);
}

static void
on_link_chosen (MgComparisonWindow *self, GParamSpec *pspec, GtkDropDown *drop_down)
{
  mg_run_pair_set_link (self->pair, gtk_drop_down_get_selected (drop_down));
}

static void
follow (MgComparisonWindow *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

void
mg_comparison_window_present (const MgRequest *request, const char *const *first,
                              const char *const *second)
{
  MgComparisonWindow *self =
      g_object_new (MG_TYPE_COMPARISON_WINDOW, "application", g_application_get_default (), NULL);

  self->pair = mg_run_pair_new (request, first, second);
  follow (self, self->pair, "compared", G_CALLBACK (on_compared));
  follow (self, self->pair, "moved", G_CALLBACK (on_moved));
  for (guint run = 0; run < 2; run++)
    {
      MgChartView *view = mg_comparison_window_get_chart_view (self, run);

      follow (self, mg_run_pair_get_document (self->pair, run), "changed",
              G_CALLBACK (on_document_changed));
      follow (self, view, "prepare", G_CALLBACK (on_prepare));
      follow (self, view, "drawn", G_CALLBACK (on_drawn));
      follow (self, view, "draw-overlay", G_CALLBACK (on_draw_overlay));
      gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      run == 0 ? _ ("First run") : _ ("Second run"), -1);
    }
  mg_comparison_window_show_runs (self);
  mg_comparison_window_update_actions (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
mg_comparison_window_dispose (GObject *object)
{
  MgComparisonWindow *self = MG_COMPARISON_WINDOW (object);

  g_clear_pointer (&self->exporter, mg_worker_release);
  G_OBJECT_CLASS (mg_comparison_window_parent_class)->dispose (object);
  g_clear_object (&self->pair);
}

static void
mg_comparison_window_class_init (MgComparisonWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mg_comparison_window_dispose;
  g_type_ensure (MG_TYPE_CHOOSER);
  g_type_ensure (MG_TYPE_RUN_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/margay/compare/mg-comparison-window.ui");
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, view_chooser);
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, first_title);
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, second_title);
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, first_panel);
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, second_panel);
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, ribbon);
  gtk_widget_class_bind_template_child (widget_class, MgComparisonWindow, sheet);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_views);
  gtk_widget_class_bind_template_callback (widget_class, on_view_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_link_chosen);
  mg_comparison_window_class_add_actions (widget_class);
}

static void
mg_comparison_window_init (MgComparisonWindow *self)
{
  self->exporter = mg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->ribbon, draw_ribbon, self, NULL);
}
