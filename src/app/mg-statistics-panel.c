/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/mg-report.h"
#include "app/mg-chooser.h"
#include "app/mg-discard.h"
#include "app/mg-figures.h"
#include "app/mg-rows.h"
#include "app/mg-statistics-panel.h"
#include "app/mg-swatch.h"
#include "app/mg-toast.h"

#include <glib/gi18n.h>

#define MAX_VALUES_OFFERED 20

typedef struct
{
  MgStatisticsPanel *panel;
  MgFigure index;
  GtkColumnViewColumn *column;
} Column;

struct _MgStatisticsPanel
{
  MgPanel parent_instance;

  MgChooser *chooser;
  GtkWidget *copy_button;
  GtkLabel *scope_label;
  GtkColumnView *table;

  MgWorker *worker;
  MgAnalysis *measured; /* with @region, what the statistics are of, or are about to be */
  MgRegion region;
  MgStatistics *statistics;
  MgChart *chart;

  MgFiguresKind kind;
  guint32 value;
  MgFigures *figures;
  MgTimeFormat format;
  MgRows *rows;
  Column columns[MG_N_FIGURES];
  MgFigure sorted_by;
};

typedef struct
{
  MgAnalysis *analysis;
  MgRegion region;
} Job;

G_DEFINE_FINAL_TYPE (MgStatisticsPanel, mg_statistics_panel, MG_TYPE_PANEL)

static const char *const kind_labels[] = { N_ ("States"), N_ ("Variables"), N_ ("Events"),
                                           N_ ("Links") };
static const char *const column_titles[] = {
  N_ ("Name"), N_ ("Share"),   N_ ("Exclusive"), N_ ("Inclusive"), N_ ("Count"),
  N_ ("Mean"), N_ ("Minimum"), N_ ("Maximum"),   N_ ("Integral"),
};

/* Names repeat, in other types and under other parents. */
static gboolean
on_query_tooltip (GtkWidget *cell, int x, int y, gboolean keyboard, GtkTooltip *tooltip,
                  MgStatisticsPanel *self)
{
  const MgFiguresRow *row = mg_figures_get_row (self->figures, mg_rows_get_position (cell));
  const MgTrace *trace = self->statistics->trace;
  g_autofree char *place = NULL;

  if (row->container != MG_NONE)
    place = mg_trace_dup_path (trace, row->container);
  else
    place =
        g_strdup_printf ("%s (%s)", row->name, trace->types[trace->values[row->value].type].name);
  gtk_tooltip_set_text (tooltip, place);
  return TRUE;
}

static GtkWidget *
create_cell (gpointer data)
{
  Column *column = data;
  GtkWidget *text = g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, "hexpand", TRUE, NULL);
  GtkWidget *box;

  if (column->index != MG_FIGURE_NAME)
    {
      g_object_set (text, "xalign", 1.0, "min-chars", column->index == MG_FIGURE_SHARE ? 5 : 8,
                    NULL);
      return text;
    }

  box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "has-tooltip", TRUE, NULL);
  g_signal_connect (box, "query-tooltip", G_CALLBACK (on_query_tooltip), column->panel);
  gtk_inscription_set_min_chars (GTK_INSCRIPTION (text), 13);
  gtk_box_append (GTK_BOX (box), mg_swatch_widget_new ());
  gtk_box_append (GTK_BOX (box), text);
  return box;
}

static void
set_text (GtkWidget *cell, const char *text)
{
  if (g_strcmp0 (gtk_inscription_get_text (GTK_INSCRIPTION (cell)), text) == 0)
    return;
  gtk_inscription_set_text (GTK_INSCRIPTION (cell), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static void
bind_cell (GtkWidget *cell, guint position, gpointer data)
{
  Column *column = data;
  MgStatisticsPanel *self = column->panel;
  const MgFiguresRow *row = mg_figures_get_row (self->figures, position);
  const MgTrace *trace = self->statistics->trace;
  gboolean has_color =
      self->chart != NULL && mg_chart_get_spec (self->chart)->analysis->trace == trace;

  if (column->index != MG_FIGURE_NAME)
    {
      set_text (cell,
                mg_figures_format (self->figures, position, column->index, &self->format).text);
      return;
    }

  mg_swatch_widget_set_color (gtk_widget_get_first_child (cell),
                              has_color ? mg_chart_get_color (self->chart, row->value)
                                        : MG_NO_COLOR);
  set_text (gtk_widget_get_last_child (cell), row->name);
}

static char *
dup_table_label (MgStatisticsPanel *self, MgFiguresKind kind, guint32 value)
{
  if (kind != MG_FIGURES_PRODUCERS)
    return g_strdup (_ (kind_labels[kind]));
  /* Translators: the name of a state, such as "computing". */
  return g_strdup_printf (_ ("%s by producer"), self->statistics->trace->values[value].name);
}

static char *
dup_table_id (MgFiguresKind kind, guint32 value)
{
  return g_strdup_printf ("%u", kind == MG_FIGURES_PRODUCERS ? kind + value : kind);
}

/* GTK 4.8 does not tell which column is sorted. So the view's sorter is asked to compare two
 * things: the column's own sorter notes that it was called, and the answer gives the direction. */
static int
note_sorted_column (gconstpointer a, gconstpointer b, gpointer data)
{
  Column *column = data;

  column->panel->sorted_by = column->index;
  return GTK_ORDERING_SMALLER;
}

static void
show_figures (MgStatisticsPanel *self)
{
  g_autofree char *label = NULL;
  g_autofree char *id = NULL;
  GtkOrdering order;

  g_clear_pointer (&self->figures, mg_figures_free);
  gtk_widget_set_sensitive (self->copy_button, self->statistics != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->chooser), self->statistics != NULL);
  if (self->statistics == NULL)
    {
      mg_chooser_set_active (self->chooser, NULL, "");
      mg_rows_update (self->rows, 0);
      return;
    }

  self->sorted_by = MG_N_FIGURES;
  order = gtk_sorter_compare (gtk_column_view_get_sorter (self->table), self, self->rows);
  self->figures = mg_figures_new (self->statistics, self->kind, self->value, self->sorted_by,
                                  order == GTK_ORDERING_LARGER);
  mg_rows_update (self->rows, mg_figures_get_n_rows (self->figures));

  for (MgFigure c = 0; c < MG_N_FIGURES; c++)
    gtk_column_view_column_set_visible (self->columns[c].column,
                                        mg_figures_kind_has_column (self->kind, c));
  label = dup_table_label (self, self->kind, self->value);
  id = dup_table_id (self->kind, self->value);
  mg_chooser_set_active (self->chooser, id, label);
}

static void
add_choice (MgStatisticsPanel *self, MgFiguresKind kind, guint32 value)
{
  g_autofree char *label = dup_table_label (self, kind, value);
  g_autofree char *id = dup_table_id (kind, value);

  mg_chooser_add (self->chooser, id, label, NULL, NULL);
}

static void
on_fill (MgStatisticsPanel *self)
{
  GArray *states = self->statistics->states;

  for (MgFiguresKind kind = 0; kind < MG_FIGURES_PRODUCERS; kind++)
    if (kind == self->kind || mg_figures_get_records (self->statistics, kind)->len > 0)
      add_choice (self, kind, MG_NONE);
  for (guint i = 0; i < MIN (states->len, MAX_VALUES_OFFERED); i++)
    add_choice (self, MG_FIGURES_PRODUCERS, g_array_index (states, MgValueStatistics, i).value);
}

static void
on_chosen (MgStatisticsPanel *self, const char *id)
{
  guint32 number = g_ascii_strtoull (id, NULL, 10);

  self->kind = MIN (number, MG_FIGURES_PRODUCERS);
  self->value = number - self->kind;
  show_figures (self);
}

static void
on_activated (MgStatisticsPanel *self, guint position)
{
  if (self->kind != MG_FIGURES_STATES)
    return;
  self->kind = MG_FIGURES_PRODUCERS;
  self->value = mg_figures_get_row (self->figures, position)->value;
  show_figures (self);
}

static void
on_copy (MgStatisticsPanel *self)
{
  g_autoptr (MgWriter) writer = mg_writer_new_for_string (MG_FORMAT_CSV);
  g_autofree char *csv = NULL;

  if (self->kind == MG_FIGURES_PRODUCERS)
    mg_report_producer_statistics (writer, self->statistics);
  else
    mg_report_statistics (writer, self->statistics);
  csv = mg_writer_finish_to_string (writer);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), csv);
  mg_toast_show (self, _ ("Statistics copied as CSV"));
}

static void
job_free (gpointer data)
{
  mg_analysis_unref (((Job *) data)->analysis);
  g_free (data);
}

static gpointer
measure (gpointer input, MgProgress *progress, GError **error)
{
  Job *job = input;

  return mg_analysis_dup_statistics (job->analysis, job->region.first_row, job->region.n_rows,
                                     job->region.start, job->region.end, progress, error);
}

static void
on_measured (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgStatisticsPanel *self = owner;
  guint n_producers = self->region.n_rows > 0 ? self->region.n_rows : self->measured->tree->n_rows;
  gboolean is_first = self->statistics == NULL;
  /* Translators: a span of time, such as "4.0–6.0 s", then a number of producers. */
  g_autofree char *scope =
      g_strdup_printf (ngettext ("%s, %s producer", "%s, %s producers", n_producers),
                       mg_format_span (&self->format, self->region.start, self->region.end).text,
                       mg_format_count (n_producers).text);

  mg_discard_pointer (&self->statistics, mg_statistics_unref);
  self->statistics = result != NULL ? mg_statistics_ref (result) : NULL;
  while (is_first && result != NULL && self->kind < MG_FIGURES_LINKS &&
         mg_figures_get_records (result, self->kind)->len == 0)
    self->kind++;
  gtk_label_set_text (self->scope_label, result != NULL ? scope : error->message);
  show_figures (self);
}

static gboolean
is_measured (MgStatisticsPanel *self, const MgAnalysis *analysis, const MgRegion *region)
{
  return self->measured != NULL && self->measured->selection == analysis->selection &&
         (region->n_rows == 0 || self->measured->tree == analysis->tree) &&
         mg_region_equal (&self->region, region) &&
         g_strcmp0 (self->measured->request->time_unit, analysis->request->time_unit) == 0;
}

static void
mg_statistics_panel_forget (MgPanel *panel)
{
  MgStatisticsPanel *self = MG_STATISTICS_PANEL (panel);

  mg_worker_cancel (self->worker);
  mg_rows_update (self->rows, 0);
  mg_discard_pointer (&self->measured, mg_analysis_unref);
  mg_discard_pointer (&self->statistics, mg_statistics_unref);
  mg_discard_pointer (&self->figures, mg_figures_free);
  mg_discard_pointer (&self->chart, mg_chart_unref);
}

static void
mg_statistics_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  static const MgWork work = { measure, on_measured, job_free,
                               (GDestroyNotify) mg_statistics_unref };
  MgStatisticsPanel *self = MG_STATISTICS_PANEL (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  MgRegion region;
  Job *job;

  if (changes & MG_CHANGE_SOURCE)
    {
      self->kind = MG_FIGURES_STATES;
      gtk_label_set_text (self->scope_label, "");
      show_figures (self);
    }
  if (analysis == NULL)
    return;

  region = mg_document_get_subject (document);
  if (is_measured (self, analysis, &region))
    return;

  mg_discard_pointer (&self->measured, mg_analysis_unref);
  self->measured = mg_analysis_ref (analysis);
  self->region = region;
  self->format = mg_time_format_make (&analysis->trace->clock, analysis->request->time_unit);
  job = g_new (Job, 1);
  *job = (Job){ mg_analysis_ref (analysis), region };
  mg_worker_run (self->worker, &work, job);
}

void
mg_statistics_panel_set_chart (MgStatisticsPanel *self, MgChart *chart)
{
  mg_discard_pointer (&self->chart, mg_chart_unref);
  self->chart = chart != NULL ? mg_chart_ref (chart) : NULL;
  if (self->figures != NULL)
    mg_rows_update (self->rows, mg_figures_get_n_rows (self->figures));
}

static void
mg_statistics_panel_finalize (GObject *object)
{
  MgStatisticsPanel *self = MG_STATISTICS_PANEL (object);

  mg_worker_release (self->worker);
  g_object_unref (self->rows);
  G_OBJECT_CLASS (mg_statistics_panel_parent_class)->finalize (object);
}

static void
mg_statistics_panel_class_init (MgStatisticsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_statistics_panel_finalize;
  MG_PANEL_CLASS (klass)->update = mg_statistics_panel_update;
  MG_PANEL_CLASS (klass)->forget = mg_statistics_panel_forget;
  g_type_ensure (MG_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-statistics-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgStatisticsPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, MgStatisticsPanel, copy_button);
  gtk_widget_class_bind_template_child (widget_class, MgStatisticsPanel, scope_label);
  gtk_widget_class_bind_template_child (widget_class, MgStatisticsPanel, table);
  gtk_widget_class_bind_template_callback (widget_class, on_fill);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
add_column (MgStatisticsPanel *self, MgFigure index)
{
  Column *column = &self->columns[index];
  g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (
      _ (column_titles[index]),
      mg_rows_create_factory (self->rows, create_cell, bind_cell, column));
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (note_sorted_column, column, NULL);

  *column = (Column){ self, index, added };
  g_object_set (added, "sorter", sorter, "expand", index == MG_FIGURE_NAME, "resizable",
                index == MG_FIGURE_NAME, NULL);
  gtk_column_view_append_column (self->table, added);
}

static void
mg_statistics_panel_init (MgStatisticsPanel *self)
{
  g_autoptr (GtkNoSelection) model = NULL;

  self->worker = mg_worker_new (self);
  self->rows = mg_rows_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  for (MgFigure c = 0; c < MG_N_FIGURES; c++)
    add_column (self, c);
  model = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->rows)));
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (model));
  mg_rows_make_one_tab_stop (GTK_WIDGET (self->table));
  g_signal_connect_object (gtk_column_view_get_sorter (self->table), "changed",
                           G_CALLBACK (show_figures), self, G_CONNECT_SWAPPED);
}
