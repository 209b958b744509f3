/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-search-bar.h"

#include <glib/gi18n.h>

#include "analysis/mg-format.h"
#include "app/details/mg-view-options.h"
#include "app/mg-discard.h"
#include "chart/details/mg-details.h"
#include "util/mg-text.h"

/* A match keeps the scale while it takes between these shares of the view. */
#define LEAST_SHARE 0.01
#define MOST_SHARE 0.9
#define SPANS_AROUND 5
#define LEAST_ROW_PX 9
#define ROOMY_ROW_PX 24

struct _MgSearchBar
{
  MgPanel parent_instance;

  GtkEditable *entry;
  GtkLabel *status;
  GtkWidget *durations;
  GtkLabel *durations_label;

  MgChartView *view;
  MgWorker *worker;
  char *sought; /* the options that the status answers, as one text */
  MgSelection *selection;
  gulong overlay_handler; /* while there is a match */
  MgInstance match;
};

typedef struct
{
  MgAnalysis *analysis;
  char *name;
  char *shortest;
  char *longest;
  gboolean only_counts;
  MgSearchWay way;
  MgInstance from;
  guint first_row;
  guint n_rows;
} Job;

G_DEFINE_FINAL_TYPE (MgSearchBar, mg_search_bar, MG_TYPE_PANEL)

static void
job_free (gpointer data)
{
  Job *job = data;

  mg_analysis_unref (job->analysis);
  g_free (job->name);
  g_free (job->shortest);
  g_free (job->longest);
  g_free (job);
}

static gpointer
search (gpointer input, MgProgress *progress, GError **error)
{
  const Job *job = input;
  g_autoptr (MgQuery) query =
      mg_details_dup_matches (job->analysis, job->name, job->shortest, job->longest, error);
  MgMatch match;

  if (query == NULL)
    return NULL;
  mg_query_keep_rows (query, job->analysis->tree, job->first_row, job->n_rows);
  if (!mg_search (query, job->way, &job->from, &match, progress, error))
    return NULL;
  return g_memdup2 (&match, sizeof match);
}

static void
frame_times (const MgTrace *trace, const MgInstance *match, MgRegion *zoom)
{
  MgTime start = MIN (match->start, match->end);
  MgTime duration = ABS (match->end - match->start);
  MgTime span = zoom->end - zoom->start;

  if (duration > 0 && (duration < LEAST_SHARE * span || duration > MOST_SHARE * span))
    span = MIN (SPANS_AROUND * duration, trace->end - trace->start);
  else if (start >= zoom->start && start + duration <= zoom->end)
    return;
  zoom->start = CLAMP (start + duration / 2 - span / 2, trace->start, trace->end - span);
  zoom->end = zoom->start + span;
}

/* Returns FALSE when the container is no row. */
static gboolean
frame_rows (const MgProducerTree *tree, guint32 container, double height, MgRegion *zoom)
{
  guint n_rows = zoom->n_rows ?: tree->n_rows;
  guint row = 0;

  while (row < tree->n_rows && mg_producer_tree_get_container (tree, row) != container)
    row++;
  if (n_rows * LEAST_ROW_PX > height)
    n_rows = CLAMP (height / ROOMY_ROW_PX, 1, n_rows);
  else if (row - zoom->first_row < n_rows)
    return TRUE;
  zoom->first_row = MIN (row - MIN (row, n_rows / 2), tree->n_rows - n_rows);
  zoom->n_rows = n_rows;
  return row < tree->n_rows;
}

static void
on_draw_overlay (MgSearchBar *self, cairo_t *cr)
{
  const MgChart *chart = mg_chart_view_get_chart (self->view);
  MgHit hit;

  if (mg_chart_get_spec (chart)->analysis->trace == self->selection->trace &&
      mg_timeline_locate (chart, &self->match, &hit))
    mg_chart_draw_overlay (chart, cr, &(MgOverlay){ .focus = &hit });
}

static void
forget_match (MgSearchBar *self)
{
  g_clear_signal_handler (&self->overlay_handler, self->view);
}

static void
go_to_match (MgSearchBar *self, const MgAnalysis *analysis)
{
  MgDocument *document = mg_panel_get_document (self);
  MgRegion zoom = mg_document_get_zoom (document);

  frame_times (analysis->trace, &self->match, &zoom);
  if (!frame_rows (analysis->tree, mg_instance_get_container (&self->match, analysis->trace),
                   gtk_widget_get_height (GTK_WIDGET (self->view)), &zoom))
    mg_view_options_set (self, MG_OPTION_OTHERS, "yes", NULL);
  mg_document_zoom (document, &zoom, FALSE);
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static MgTimeFormat
get_time_format (MgSearchBar *self, const MgTrace *trace)
{
  return mg_time_format_make (&trace->clock,
                              mg_document_get_request (mg_panel_get_document (self))->time_unit);
}

static char *
describe_match (MgSearchBar *self, const MgTrace *trace, const MgMatch *match)
{
  const MgInstance *found = &match->instance;
  MgTimeFormat format = get_time_format (self, trace);
  MgPhrase size = mg_format_duration (
      &format, mg_clock_get_duration (&trace->clock, found->end - found->start));

  if (trace->types[trace->values[found->value].type].kind == MG_KIND_EVENT)
    size = mg_format_time (&format, found->start, (trace->end - trace->start) / 1e5);
  /* Translators: a match among all of them, its value, its producer and its duration. */
  return g_strdup_printf (_ ("%s of %s: %s on %s, %s"), mg_format_count (match->position + 1).text,
                          mg_format_count (match->n_matches).text, trace->values[found->value].name,
                          trace->containers[mg_instance_get_container (found, trace)].name,
                          size.text);
}

static void
set_status (MgSearchBar *self, const char *text)
{
  gtk_label_set_text (self->status, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), *text != '\0' ? text : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text, -1);
}

static void
on_searched (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgSearchBar *self = owner;
  const MgAnalysis *analysis = mg_panel_get_analysis (self);
  const Job *job = input;
  const MgMatch *match = result;
  g_autofree char *text = NULL;

  if (analysis == NULL || analysis->trace != job->analysis->trace)
    return;
  if (match == NULL || match->n_matches == 0)
    text = g_strdup (match == NULL ? error->message : _ ("No matches"));
  else if (job->only_counts)
    text = g_strdup_printf (ngettext ("%s match", "%s matches", match->n_matches),
                            mg_format_count (match->n_matches).text);
  else
    {
      text = describe_match (self, analysis->trace, match);
      self->match = match->instance;
      if (self->overlay_handler == 0)
        self->overlay_handler = g_signal_connect_object (
            self->view, "draw-overlay", G_CALLBACK (on_draw_overlay), self, G_CONNECT_SWAPPED);
      go_to_match (self, analysis);
    }
  set_status (self, text);
}

static void
start_search (MgSearchBar *self, Job job)
{
  static const MgWork work = { search, on_searched, job_free, g_free };

  job.analysis = mg_analysis_ref (mg_panel_get_analysis (self));
  job.name = g_strdup (mg_view_options_get (self, MG_OPTION_FIND));
  job.shortest = g_strdup (mg_view_options_get (self, MG_OPTION_SHORTEST));
  job.longest = g_strdup (mg_view_options_get (self, MG_OPTION_LONGEST));
  mg_worker_run (self->worker, &work, g_memdup2 (&job, sizeof job));
}

static void
on_search_changed (MgSearchBar *self)
{
  const char *text = gtk_editable_get_text (self->entry);

  if (!g_str_equal (text, mg_view_options_get (self, MG_OPTION_FIND) ?: ""))
    mg_view_options_set (self, MG_OPTION_FIND, *text != '\0' ? text : NULL, MG_OPTION_SHORTEST,
                         NULL, MG_OPTION_LONGEST, NULL, NULL);
}

void
mg_search_bar_step (MgSearchBar *self, MgSearchWay way, const MgRegion *region)
{
  Job job = { .way = way };
  MgRegion zoom;

  if (mg_panel_get_analysis (self) == NULL)
    return;
  /* The entry tells of what is typed only after a pause. */
  if (region == NULL)
    on_search_changed (self);

  zoom = mg_document_get_zoom (mg_panel_get_document (self));
  if (region != NULL)
    job = (Job){ .way = way,
                 .from = mg_search_place_before (region->start),
                 .first_row = region->first_row,
                 .n_rows = region->n_rows };
  else if (self->overlay_handler != 0 && MAX (self->match.start, self->match.end) >= zoom.start &&
           MIN (self->match.start, self->match.end) <= zoom.end)
    job.from = self->match;
  else
    job.from = mg_search_place_before (zoom.start);
  start_search (self, job);
}

static void
on_next (MgSearchBar *self)
{
  mg_search_bar_step (self, MG_SEARCH_NEXT, NULL);
}

static void
on_previous (MgSearchBar *self)
{
  mg_search_bar_step (self, MG_SEARCH_PREVIOUS, NULL);
}

static void
on_longest (MgSearchBar *self)
{
  mg_search_bar_step (self, MG_SEARCH_LONGEST, NULL);
}

static void
on_stop (MgSearchBar *self)
{
  gtk_editable_set_text (self->entry, "");
  mg_view_options_set (self, MG_OPTION_FIND, NULL, MG_OPTION_SHORTEST, NULL, MG_OPTION_LONGEST,
                       NULL, NULL);
  forget_match (self);
  set_status (self, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_drop_durations (MgSearchBar *self)
{
  mg_view_options_set (self, MG_OPTION_SHORTEST, NULL, MG_OPTION_LONGEST, NULL, NULL);
}

void
mg_search_bar_set_view (MgSearchBar *self, MgChartView *view)
{
  self->view = view;
}

void
mg_search_bar_focus (MgSearchBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

static void
show_durations (MgSearchBar *self, const MgAnalysis *analysis, const char *shortest,
                const char *longest)
{
  const MgTrace *trace = analysis->trace;
  g_autoptr (MgQuery) query = mg_details_dup_matches (analysis, NULL, shortest, longest, NULL);
  MgTimeFormat format = get_time_format (self, trace);

  gtk_widget_set_visible (self->durations, query != NULL && (shortest != NULL || longest != NULL));
  if (query != NULL)
    gtk_label_set_text (
        self->durations_label,
        mg_phrase_printf (
            _ ("%s to %s"),
            mg_format_duration (&format, mg_clock_get_duration (
                                             &trace->clock, shortest != NULL ? query->shortest : 0))
                .text,
            mg_format_duration (
                &format, mg_clock_get_duration (&trace->clock,
                                                MIN (query->longest, trace->end - trace->start)))
                .text)
            .text);
}

static void
mg_search_bar_forget (MgPanel *panel)
{
  MgSearchBar *self = MG_SEARCH_BAR (panel);

  mg_worker_cancel (self->worker);
  mg_discard_pointer (&self->selection, mg_selection_unref);
  forget_match (self);
}

static void
mg_search_bar_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgSearchBar *self = MG_SEARCH_BAR (panel);
  const MgAnalysis *analysis = mg_document_get_analysis (document);
  const char *name = mg_view_options_get (self, MG_OPTION_FIND);
  const char *shortest = mg_view_options_get (self, MG_OPTION_SHORTEST);
  const char *longest = mg_view_options_get (self, MG_OPTION_LONGEST);
  g_autofree char *sought = g_strjoin ("\n", name ?: "", shortest ?: "", longest ?: "", NULL);
  g_autofree char *printable = mg_text_dup_printable (name ?: "", -1);

  if (analysis != NULL && analysis->selection == self->selection &&
      g_strcmp0 (sought, self->sought) == 0)
    return;

  mg_search_bar_forget (panel);
  g_free (self->sought);
  self->sought = g_steal_pointer (&sought);
  set_status (self, "");
  if (analysis == NULL)
    return;

  self->selection = mg_selection_ref (analysis->selection);
  if (!g_str_equal (gtk_editable_get_text (self->entry), printable))
    gtk_editable_set_text (self->entry, printable);
  show_durations (self, analysis, shortest, longest);
  if ((name != NULL || shortest != NULL || longest != NULL) && analysis->source->saved == NULL)
    start_search (self, (Job){ .only_counts = TRUE });
}

static void
mg_search_bar_finalize (GObject *object)
{
  MgSearchBar *self = MG_SEARCH_BAR (object);

  mg_worker_release (self->worker);
  g_free (self->sought);
  G_OBJECT_CLASS (mg_search_bar_parent_class)->finalize (object);
}

static void
mg_search_bar_class_init (MgSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_search_bar_finalize;
  MG_PANEL_CLASS (klass)->update = mg_search_bar_update;
  MG_PANEL_CLASS (klass)->forget = mg_search_bar_forget;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/details/mg-search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, MgSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, MgSearchBar, status);
  gtk_widget_class_bind_template_child (widget_class, MgSearchBar, durations);
  gtk_widget_class_bind_template_child (widget_class, MgSearchBar, durations_label);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_longest);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_drop_durations);
}

static void
mg_search_bar_init (MgSearchBar *self)
{
  self->worker = mg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
