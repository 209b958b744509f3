/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/teach/mg-model-page.h"

#include <glib/gi18n.h>

#include "analysis/mg-format.h"
#include "app/details/mg-view-options.h"
#include "app/mg-chart-view.h"
#include "app/mg-chooser.h"
#include "app/teach/mg-prose.h"
#include "app/teach/mg-workings-sheet.h"
#include "chart/teach/mg-view-model.h"

/* The chooser makes a widget for each. */
#define MAX_VALUES_OFFERED 100

struct _MgModelPage
{
  MgPanel parent_instance;

  MgChooser *value_chooser;
  GtkBox *sheet;

  MgWorker *worker;
};

typedef struct
{
  MgAnalysis *analysis;
  gsize block;
} Job;

G_DEFINE_FINAL_TYPE (MgModelPage, mg_model_page, MG_TYPE_PANEL)

static void
job_free (gpointer data)
{
  Job *job = data;

  mg_analysis_unref (job->analysis);
  g_free (job);
}

static gpointer
work_out (gpointer input, MgProgress *progress, GError **error)
{
  Job *job = input;

  return mg_workings_new (job->analysis, job->block);
}

static void
on_worked_out (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgModelPage *self = owner;

  mg_prose_clear (self->sheet);
  mg_workings_sheet_fill (self->sheet, result);
}

static void
introduce (MgModelPage *self, const MgAnalysis *analysis)
{
  const MgModel *model = analysis->model;

  mg_worker_cancel (self->worker);
  mg_prose_clear (self->sheet);
  mg_prose_append (self->sheet, NULL, "%s",
                   _ ("Time is cut into equal slices, and each producer is measured in each slice, "
                      "for each value. The heat map shows these cells for one value. Cells that "
                      "are alike, in all values, are merged into the outlined parts."));
  mg_prose_append (self->sheet, "formula",
                   /* Translators: the size of the model, then of the partition. */
                   _ ("producers × values × slices = %s × %s × %s; parts: %s"),
                   mg_format_count (analysis->tree->n_rows).text,
                   mg_format_count (model->n_values).text, mg_format_count (model->n_slices).text,
                   mg_format_count (analysis->n_blocks).text);
  mg_prose_append (self->sheet, "heading", "%s", _ ("Click a part to see its arithmetic."));
}

/* The part in the middle of the selection, which outlasts a change of level. */
static guint32
find_selected_block (MgDocument *document, const MgAnalysis *analysis)
{
  const MgRegion *selection = mg_document_get_selection (document);
  const MgSlicing *slicing = analysis->model->slicing;
  MgTime middle = selection->start + (selection->end - selection->start) / 2;

  if (selection->start == selection->end || middle < slicing->start || middle > slicing->end)
    return MG_NONE;
  return mg_analysis_find_block (analysis, selection->first_row + selection->n_rows / 2,
                                 mg_slicing_index_at (slicing, middle));
}

static void
explain (MgModelPage *self, MgDocument *document, MgAnalysis *analysis)
{
  static const MgWork work = { work_out, on_worked_out, job_free,
                               (GDestroyNotify) mg_workings_free };
  guint32 block = find_selected_block (document, analysis);
  Job *job;

  if (block == MG_NONE)
    {
      introduce (self, analysis);
      return;
    }
  job = g_new (Job, 1);
  *job = (Job){ mg_analysis_ref (analysis), block };
  mg_worker_run (self->worker, &work, job);
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  double x = (*(const MgModelValue *const *) a)->total;
  double y = (*(const MgModelValue *const *) b)->total;

  return (x < y) - (x > y);
}

static void
on_fill_values (MgModelPage *self)
{
  MgAnalysis *analysis = mg_panel_get_analysis (self);
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  for (guint32 i = 0; analysis != NULL && i < analysis->model->n_values; i++)
    g_ptr_array_add (values, &analysis->model->values[i]);
  g_ptr_array_sort (values, compare_totals);
  for (guint i = 0; i < MIN (values->len, MAX_VALUES_OFFERED); i++)
    {
      const MgModelValue *value = values->pdata[i];

      mg_chooser_add (self->value_chooser, value->name, value->name, NULL, NULL);
    }
}

static void
on_value_chosen (MgModelPage *self, const char *name)
{
  mg_view_options_set (self, MG_MODEL_VALUE_OPTION, name, NULL);
}

static void
mg_model_page_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgModelPage *self = MG_MODEL_PAGE (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  const char *name;
  guint32 value;

  if (analysis == NULL)
    {
      mg_worker_cancel (self->worker);
      return;
    }

  value = mg_view_model_find_value (
      analysis->model, (const char *const *) mg_document_get_request (document)->view_options);
  name = value != MG_NONE ? analysis->model->values[value].name : "";
  mg_chooser_set_active (self->value_chooser, name, name);
  gtk_widget_set_visible (GTK_WIDGET (self->value_chooser), analysis->model->n_values > 1);
  if (changes & (MG_CHANGE_ANALYSIS | MG_CHANGE_SELECTION))
    explain (self, document, analysis);
}

static void
mg_model_page_dispose (GObject *object)
{
  g_clear_pointer (&MG_MODEL_PAGE (object)->worker, mg_worker_release);
  G_OBJECT_CLASS (mg_model_page_parent_class)->dispose (object);
}

static void
mg_model_page_class_init (MgModelPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mg_model_page_dispose;
  MG_PANEL_CLASS (klass)->update = mg_model_page_update;
  g_type_ensure (MG_TYPE_CHART_VIEW);
  g_type_ensure (MG_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/teach/mg-model-page.ui");
  gtk_widget_class_bind_template_child (widget_class, MgModelPage, value_chooser);
  gtk_widget_class_bind_template_child (widget_class, MgModelPage, sheet);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_values);
  gtk_widget_class_bind_template_callback (widget_class, on_value_chosen);
}

static void
mg_model_page_init (MgModelPage *self)
{
  self->worker = mg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
