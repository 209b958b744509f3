/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/findings/mg-findings.h"
#include "app/mg-discard.h"
#include "app/mg-findings-panel.h"
#include "app/mg-producer-panel.h"

#include <glib/gi18n.h>

/* Among many producers, the few of a finding are shown with this many rows around them. */
#define CONTEXT_ROWS 64
#define CONTEXT_FACTOR 6
#define MAX_REVEAL_STEPS 6
#define PARTS_PER_REVEAL_STEP 4

struct _MgFindingsPanel
{
  MgPanel parent_instance;

  GtkStack *states;
  GtkListBox *list;

  MgWorker *worker;
  MgAnalysis *searched; /* the one that the findings are of, or are being sought in */
  GPtrArray *findings;  /* NULL while they are being sought */

  MgRegion revealing; /* the finding that was picked */
  guint reveal_steps; /* how often the detail may still be raised to show it */
};

G_DEFINE_FINAL_TYPE (MgFindingsPanel, mg_findings_panel, MG_TYPE_PANEL)

static const MgFinding *
get_finding (MgFindingsPanel *self, GtkWidget *inside_row)
{
  GtkWidget *row = gtk_widget_get_ancestor (inside_row, GTK_TYPE_LIST_BOX_ROW);

  return self->findings != NULL
             ? self->findings->pdata[gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row))]
             : NULL;
}

/* Producers that are not next to each other make no region, which then keeps to the time. */
static MgRegion
get_region (const MgFinding *finding, const MgProducerTree *tree)
{
  g_autofree guint8 *named = g_new0 (guint8, tree->selection->trace->n_containers);
  MgRegion region = { finding->start, finding->end };
  guint first = G_MAXUINT;
  guint last = 0;

  for (guint32 i = 0; i < finding->n_containers; i++)
    named[finding->containers[i]] = TRUE;
  for (guint row = 0; row < tree->n_rows; row++)
    if (named[mg_producer_tree_get_container (tree, row)])
      {
        first = MIN (first, row);
        last = row;
      }
  if (finding->kind != MG_FINDING_PHASE && first <= last &&
      last - first + 1 == finding->n_containers)
    {
      region.first_row = first;
      region.n_rows = finding->n_containers;
    }
  return region;
}

static void
bring_into_view (MgDocument *document, const MgRegion *region)
{
  guint n_rows = mg_document_get_analysis (document)->tree->n_rows;
  guint context = MAX (CONTEXT_ROWS, region->n_rows * CONTEXT_FACTOR);
  MgRegion zoom = mg_document_get_zoom (document);

  zoom.first_row = zoom.n_rows = 0;
  if (region->n_rows > 0 && n_rows > 2 * context)
    {
      zoom.n_rows = context;
      zoom.first_row =
          MIN (region->first_row - MIN (region->first_row, (context - region->n_rows) / 2),
               n_rows - context);
    }
  mg_document_zoom (document, &zoom, FALSE);
}

static gboolean
has_part_for (const MgAnalysis *analysis, const MgRegion *region)
{
  for (gsize i = 0; i < analysis->n_blocks; i++)
    {
      const MgBlock *block = &analysis->blocks[i];

      if (block->first_row < region->first_row + region->n_rows &&
          block->first_row + block->n_rows > region->first_row && block->n_rows <= region->n_rows &&
          block->start < region->end && block->end > region->start)
        return TRUE;
    }
  return FALSE;
}

/* A few producers among thousands get a part of their own only at a fine level. */
static void
reveal (MgFindingsPanel *self, MgDocument *document)
{
  MgAnalysis *analysis = mg_document_get_analysis (document);
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

  if (self->reveal_steps == 0 || !mg_request_equal (request, analysis->request))
    return;
  if (!mg_region_equal (&self->revealing, mg_document_get_selection (document)) ||
      !(mg_document_get_view (document)->flags & MG_VIEW_SPACE_TIME) ||
      has_part_for (analysis, &self->revealing))
    {
      self->reveal_steps = 0;
      return;
    }

  self->reveal_steps--;
  request->p = MG_NO_P;
  request->n_parts = MAX (request->n_parts, analysis->n_blocks) * PARTS_PER_REVEAL_STEP;
  mg_document_set_request (document, request);
}

static void
on_row_activated (MgFindingsPanel *self, GtkWidget *row)
{
  MgDocument *document = mg_panel_get_document (self);
  const MgFinding *finding = get_finding (self, row);
  MgRegion region;

  if (finding == NULL)
    return;

  region = get_region (finding, mg_document_get_analysis (document)->tree);
  if (finding->kind != MG_FINDING_PHASE && !(mg_document_get_view (document)->flags & MG_VIEW_ROWS))
    mg_document_set_view (document, "map");
  bring_into_view (document, &region);
  mg_document_select (document, &region);

  self->revealing = region;
  self->reveal_steps =
      region.n_rows > 0 && mg_document_get_request (document)->depth == 0 ? MAX_REVEAL_STEPS : 0;
  reveal (self, document);
}

static void
on_add_result (MgFindingsPanel *self, GtkWidget *button)
{
  const MgFinding *finding = get_finding (self, button);
  g_autoptr (MgProducerSet) set = NULL;

  if (finding == NULL)
    return;
  set = mg_producer_set_new_from_ids (self->searched->trace, finding->containers,
                                      finding->n_containers);
  mg_producers_add_result (mg_panel_get_document (self), set);
}

static GtkWidget *
create_row (MgFindingsPanel *self, const MgFinding *finding)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *head = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *kind =
      g_object_new (GTK_TYPE_LABEL, "label", mg_finding_kind_get_label (finding->kind), "hexpand",
                    TRUE, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (kind, "badge");
  gtk_widget_add_css_class (kind, mg_finding_kind_get_name (finding->kind));
  gtk_box_append (GTK_BOX (head), kind);
  if (finding->kind != MG_FINDING_PHASE)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", _ ("Add Result"), "has-frame", FALSE,
                        "tooltip-text", _ ("Take these producers as the event producers"), NULL);

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_add_result), self);
      gtk_box_append (GTK_BOX (head), button);
    }
  gtk_box_append (GTK_BOX (box), head);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", finding->text, "xalign", 0.0, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  finding->text, -1);
  return row;
}

static void
clear_list (MgFindingsPanel *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
}

static gpointer
search (gpointer input, MgProgress *progress, GError **error)
{
  return mg_analysis_dup_findings (input, progress, error);
}

static void
on_found (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgFindingsPanel *self = owner;

  clear_list (self);
  self->findings = result != NULL ? g_ptr_array_ref (result) : g_ptr_array_new ();
  for (guint i = 0; i < self->findings->len; i++)
    gtk_list_box_append (self->list, create_row (self, self->findings->pdata[i]));
  gtk_stack_set_visible_child_name (self->states, self->findings->len > 0 ? "list" : "empty");
}

static void
on_slow (MgFindingsPanel *self)
{
  if (mg_worker_get_slow (self->worker))
    gtk_stack_set_visible_child_name (self->states, "searching");
}

static void
mg_findings_panel_forget (MgPanel *panel)
{
  MgFindingsPanel *self = MG_FINDINGS_PANEL (panel);

  mg_worker_cancel (self->worker);
  mg_discard_pointer (&self->searched, mg_analysis_unref);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->reveal_steps = 0;
}

/* Whether another model is on its way. */
static gboolean
is_superseded (MgDocument *document, const MgAnalysis *analysis)
{
  const MgRequest *asked = mg_document_get_request (document);
  const MgRequest *answered = analysis->request;

  return mg_document_get_error (document) == NULL &&
         (!mg_filter_equal (&asked->filter, &answered->filter) ||
          asked->n_slices != answered->n_slices || g_strcmp0 (asked->start, answered->start) != 0 ||
          g_strcmp0 (asked->end, answered->end) != 0);
}

static void
mg_findings_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  static const MgWork work = { search, on_found, (GDestroyNotify) mg_analysis_unref,
                               (GDestroyNotify) g_ptr_array_unref };
  MgFindingsPanel *self = MG_FINDINGS_PANEL (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  gboolean concealed = mg_document_get_findings_concealed (document);

  if (analysis == NULL || concealed || changes & MG_CHANGE_SOURCE)
    {
      mg_findings_panel_forget (panel);
      clear_list (self);
      gtk_stack_set_visible_child_name (self->states, concealed ? "concealed" : "list");
    }
  if (analysis == NULL || concealed)
    return;
  if (changes & MG_CHANGE_ANALYSIS)
    reveal (self, document);

  /* The next picture should have the processors. */
  if (self->findings == NULL && is_superseded (document, analysis))
    {
      mg_findings_panel_forget (panel);
      return;
    }
  if (self->searched != NULL && self->searched->model == analysis->model &&
      g_strcmp0 (self->searched->request->time_unit, analysis->request->time_unit) == 0)
    return;

  mg_discard_pointer (&self->searched, mg_analysis_unref);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->searched = mg_analysis_ref (analysis);
  mg_worker_run (self->worker, &work, mg_analysis_ref (analysis));
}

static void
mg_findings_panel_finalize (GObject *object)
{
  mg_worker_release (MG_FINDINGS_PANEL (object)->worker);
  G_OBJECT_CLASS (mg_findings_panel_parent_class)->finalize (object);
}

static void
mg_findings_panel_class_init (MgFindingsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_findings_panel_finalize;
  MG_PANEL_CLASS (klass)->update = mg_findings_panel_update;
  MG_PANEL_CLASS (klass)->forget = mg_findings_panel_forget;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-findings-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgFindingsPanel, states);
  gtk_widget_class_bind_template_child (widget_class, MgFindingsPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
mg_findings_panel_init (MgFindingsPanel *self)
{
  self->worker = mg_worker_new (self);
  g_signal_connect_object (self->worker, "notify::slow", G_CALLBACK (on_slow), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_init_template (GTK_WIDGET (self));
}
