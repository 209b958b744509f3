/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/mg-format.h"
#include "app/mg-chart-bar.h"
#include "app/mg-discard.h"
#include "app/mg-name-list.h"

#include <glib/gi18n.h>
#include <math.h>

struct _MgChartBar
{
  MgPanel parent_instance;

  GtkWidget *detail_row;
  GtkRange *slider;
  GtkLabel *summary;
  GtkWidget *values_button;
  MgNameList *values;

  MgChart *chart;
};

G_DEFINE_FINAL_TYPE (MgChartBar, mg_chart_bar, MG_TYPE_PANEL)

static void
on_slider_moved (MgChartBar *self)
{
  g_autoptr (MgRequest) editable = mg_panel_edit (self);
  MgAnalysis *analysis = mg_panel_get_analysis (self);
  guint position = lround (gtk_range_get_value (self->slider));

  if (editable != NULL && analysis != NULL && position < analysis->levels->len)
    mg_document_set_level (mg_panel_get_document (self), analysis->levels->len - 1 - position);
}

static void
on_fill_values (MgChartBar *self)
{
  guint n_entries = 0;
  const MgLegendEntry *entries =
      self->chart != NULL ? mg_chart_get_legend (self->chart, &n_entries) : NULL;

  for (guint i = 0; i < n_entries; i++)
    if (entries[i].name != NULL)
      mg_name_list_add (self->values, entries[i].name, !entries[i].hidden, entries[i].color);
}

static void
on_value_toggled (MgChartBar *self, const char *name)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toggle-value", "s", name);
}

void
mg_chart_bar_set_chart (MgChartBar *self, MgChart *chart)
{
  guint n_entries = 0;
  const MgLegendEntry *entries = chart != NULL ? mg_chart_get_legend (chart, &n_entries) : NULL;

  mg_discard_pointer (&self->chart, mg_chart_unref);
  self->chart = chart != NULL ? mg_chart_ref (chart) : NULL;
  gtk_widget_set_sensitive (self->values_button, n_entries > 0 && entries[0].name != NULL);
  mg_name_list_refill (self->values);
}

void
mg_chart_bar_list_values (MgChartBar *self)
{
  if (gtk_widget_get_sensitive (self->values_button))
    gtk_menu_button_popup (GTK_MENU_BUTTON (self->values_button));
}

static char *
describe_level (const MgAnalysis *analysis)
{
  gsize n_parts = analysis->n_blocks;

  /* Translators: such as "3 parts, 82% of the information, p = 0.0213". */
  return g_strdup_printf (
      ngettext ("%s part, %s of the information, p = %s", "%s parts, %s of the information, p = %s",
                n_parts),
      mg_format_count (n_parts).text,
      mg_format_percent (mg_partition_get_information (analysis->partition)).text,
      mg_format_number (analysis->partition->p).text);
}

static char *
describe_selection (MgDocument *document, const MgRegion *selection)
{
  MgTimeFormat format = mg_time_format_make (&mg_document_get_source (document)->trace->clock,
                                             mg_document_get_request (document)->time_unit);
  MgPhrase span = mg_format_span (&format, selection->start, selection->end);

  if (selection->n_rows == 0)
    /* Translators: a span of time, such as "4.0–6.0 s". */
    return g_strdup_printf (_ ("Selected: %s"), span.text);
  /* Translators: a span of time, then a number of producers. */
  return g_strdup_printf (
      ngettext ("Selected: %s, %s producer", "Selected: %s, %s producers", selection->n_rows),
      span.text, mg_format_count (selection->n_rows).text);
}

static void
mg_chart_bar_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgChartBar *self = MG_CHART_BAR (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  const MgRegion *selection = mg_document_get_selection (document);
  g_autofree char *level = NULL;
  g_autofree char *selected = NULL;
  gboolean has_levels;
  guint last;

  if (analysis == NULL)
    return;

  has_levels = !(mg_document_get_view (document)->flags & MG_VIEW_READS_TRACE);
  last = analysis->levels->len - 1;
  gtk_widget_set_visible (self->detail_row, has_levels);
  gtk_widget_set_sensitive (GTK_WIDGET (self->slider), last > 0);
  gtk_adjustment_configure (gtk_range_get_adjustment (self->slider),
                            last - mg_document_get_level (document), 0, MAX (last, 1), 1,
                            MAX (last / 10, 1), 0);

  level = describe_level (analysis);
  if (selection->start < selection->end)
    selected = describe_selection (document, selection);
  gtk_label_set_text (self->summary, selected != NULL ? selected : has_levels ? level : "");
  if (changes & MG_CHANGE_ANALYSIS)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider),
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, level,
                                    GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, level, -1);
}

static void
mg_chart_bar_forget (MgPanel *panel)
{
  mg_discard_pointer (&MG_CHART_BAR (panel)->chart, mg_chart_unref);
}

static void
mg_chart_bar_class_init (MgChartBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->forget = mg_chart_bar_forget;
  MG_PANEL_CLASS (klass)->update = mg_chart_bar_update;
  g_type_ensure (MG_TYPE_NAME_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-chart-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, MgChartBar, detail_row);
  gtk_widget_class_bind_template_child (widget_class, MgChartBar, slider);
  gtk_widget_class_bind_template_child (widget_class, MgChartBar, summary);
  gtk_widget_class_bind_template_child (widget_class, MgChartBar, values_button);
  gtk_widget_class_bind_template_child (widget_class, MgChartBar, values);
  gtk_widget_class_bind_template_callback (widget_class, on_slider_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_values);
  gtk_widget_class_bind_template_callback (widget_class, on_value_toggled);
}

static void
mg_chart_bar_init (MgChartBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
