/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-discard.h"
#include "app/mg-document-private.h"
#include "app/mg-paths.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (MgDocument, mg_document, G_TYPE_OBJECT)

static guint changed_signal;

void
mg_document_emit_changed (MgDocument *self, MgChange changes)
{
  g_signal_emit (self, changed_signal, 0, changes);
}

static const MgView *
find_view (const char *name)
{
  return name != NULL ? mg_view_find (name) : NULL;
}

void
mg_document_adopt_request (MgDocument *self, MgRequest *request)
{
  const MgView *view = find_view (request->view);

  mg_view_prepare_request (request, NULL);
  if (view == NULL || view->flags & MG_VIEW_SPACE_OPERATOR)
    self->space_operator = view;

  g_clear_pointer (&self->request, mg_request_free);
  self->request = request;
}

static void
name_after_paths (MgDocument *self)
{
  g_free (self->name);
  self->name = mg_paths_dup_display_name (self->request->paths[0]);
  self->is_stream = mg_paths_is_stream (self->request->paths[0]);
}

MgDocument *
mg_document_new (const MgRequest *request)
{
  MgDocument *self = g_object_new (MG_TYPE_DOCUMENT, NULL);

  mg_document_adopt_request (self, mg_request_copy (request));
  name_after_paths (self);
  mg_document_start_loading (self, NULL, NULL);
  return self;
}

void
mg_document_reload (MgDocument *self, const char *const *paths)
{
  if (g_strcmp0 (self->saved_path, self->request->paths[0]) == 0)
    {
      mg_document_start_loading (self, self->saved_path, paths);
      return;
    }

  if (paths != NULL)
    {
      g_strfreev (self->request->paths);
      self->request->paths = g_strdupv ((GStrv) paths);
      name_after_paths (self);
    }
  mg_document_start_loading (self, NULL, NULL);
}

gboolean
mg_document_is_stream (MgDocument *self)
{
  return self->is_stream;
}

void
mg_document_cancel (MgDocument *self)
{
  mg_worker_cancel (self->worker);
  g_clear_error (&self->error);
  if (self->analysis != NULL)
    mg_document_set_request (self, self->analysis->request);
  else
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                         _ ("The work was canceled."));
  mg_document_emit_changed (self, MG_CHANGE_STATUS);
}

const char *
mg_document_get_name (MgDocument *self)
{
  return self->name;
}

const char *
mg_document_get_saved_path (MgDocument *self)
{
  return self->saved_path;
}

MgWorker *
mg_document_get_worker (MgDocument *self)
{
  return self->worker;
}

MgSource *
mg_document_get_source (MgDocument *self)
{
  return self->source;
}

MgAnalysis *
mg_document_get_analysis (MgDocument *self)
{
  return self->analysis;
}

MgAnalysis *
mg_document_get_overview (MgDocument *self)
{
  return self->overview;
}

const GError *
mg_document_get_error (MgDocument *self)
{
  return self->error;
}

guint
mg_document_get_suggested_depth (MgDocument *self)
{
  return self->error != NULL ? self->suggested_depth : 0;
}

const MgRequest *
mg_document_get_request (MgDocument *self)
{
  return self->request;
}

static gboolean
reads_alike (const MgImportOptions *a, const MgImportOptions *b)
{
  return a->strict == b->strict && a->disconnected == b->disconnected &&
         g_strcmp0 (a->rows, b->rows) == 0;
}

/* A view of the records follows a zoom by itself, and should have the processors for that. */
static gboolean
can_wait (MgDocument *self)
{
  const MgView *view = find_view (self->request->view);
  const MgRequest *answered = self->analysis != NULL ? self->analysis->request : NULL;

  return view != NULL && view->flags & MG_VIEW_READS_TRACE && self->error == NULL &&
         answered != NULL && mg_filter_equal (&answered->filter, &self->request->filter) &&
         g_strcmp0 (answered->group, self->request->group) == 0;
}

void
mg_document_set_request (MgDocument *self, const MgRequest *request)
{
  gboolean rereads = !reads_alike (&self->request->import, &request->import);

  if (self->error == NULL && mg_request_equal (self->request, request))
    return;

  mg_document_adopt_request (self, mg_request_copy (request));
  if (rereads || self->source == NULL)
    {
      mg_document_start_loading (self, NULL, NULL);
      return;
    }
  if (can_wait (self))
    mg_document_defer_analysis (self);
  else
    mg_document_start_analysis (self);
  mg_document_emit_changed (self, MG_CHANGE_REQUEST);
}

void
mg_document_remodel (MgDocument *self, const MgRequest *request)
{
  g_autoptr (MgRequest) copy = mg_request_copy (request);

  copy->first_row = copy->n_rows = 0;
  mg_request_set_level (copy, NULL);
  mg_history_keep_times (self->history);
  if (self->selection.n_rows > 0)
    mg_document_select (self, NULL);
  mg_document_set_request (self, copy);
}

static gboolean
suits (const MgView *view, const MgAnalysis *analysis)
{
  gboolean space_time = analysis->request->dimension == MG_DIMENSION_SPACE_TIME;

  return view != NULL && mg_view_get_objection (view, analysis) == NULL &&
         (view->flags & (MG_VIEW_ANY_DIMENSION | MG_VIEW_READS_TRACE) ||
          space_time == ((view->flags & MG_VIEW_SPACE_TIME) != 0));
}

const MgView *
mg_document_get_space_operator (MgDocument *self)
{
  const MgView *answered;

  if (self->analysis == NULL)
    return NULL;
  if (suits (self->space_operator, self->analysis))
    return self->space_operator;

  answered = find_view (self->analysis->request->view);
  if (suits (answered, self->analysis) && answered->flags & MG_VIEW_SPACE_OPERATOR)
    return answered;
  return mg_view_get_default (self->analysis);
}

const MgView *
mg_document_get_view (MgDocument *self)
{
  const MgView *view = find_view (self->request->view);

  if (self->analysis != NULL && suits (view, self->analysis))
    return view;
  return mg_document_get_space_operator (self);
}

void
mg_document_set_view (MgDocument *self, const char *name)
{
  g_autoptr (MgRequest) request = mg_request_copy (self->request);
  const MgView *view = name != NULL ? mg_view_find (name) : self->space_operator;
  g_free (request->view);
  request->view = view != NULL ? g_strdup (view->name) : NULL;
  mg_view_prepare_request (request, NULL);
  if (request->dimension != self->request->dimension)
    mg_request_set_level (request, NULL);
  mg_document_set_request (self, request);
}

guint
mg_document_get_level (MgDocument *self)
{
  GArray *levels = self->analysis->levels;

  /* Steps that come faster than their answers count from the last one asked for. */
  for (guint i = 0; i < levels->len && mg_worker_get_busy (self->worker); i++)
    if (g_array_index (levels, MgLevel, i).p == self->request->p)
      return i;
  return self->analysis->level;
}

void
mg_document_set_level (MgDocument *self, guint level)
{
  g_autoptr (MgRequest) request = mg_request_copy (self->request);
  GArray *levels = self->analysis->levels;

  mg_request_set_level (request,
                        level < levels->len ? &g_array_index (levels, MgLevel, level) : NULL);
  mg_document_set_request (self, request);
}

const MgRegion *
mg_document_get_selection (MgDocument *self)
{
  return &self->selection;
}

gboolean
mg_region_equal (const MgRegion *a, const MgRegion *b)
{
  return a->start == b->start && a->end == b->end && a->first_row == b->first_row &&
         a->n_rows == b->n_rows;
}

void
mg_document_select (MgDocument *self, const MgRegion *region)
{
  MgRegion selection = region != NULL && region->start < region->end ? *region : (MgRegion){ 0 };

  if (mg_region_equal (&selection, &self->selection))
    return;
  self->selection = selection;
  mg_document_emit_changed (self, MG_CHANGE_SELECTION);
}

MgRegion
mg_document_get_zoom (MgDocument *self)
{
  MgRegion zoom = { 0, 0, self->request->first_row, self->request->n_rows };

  if (self->source != NULL &&
      !mg_request_get_bounds (self->request, self->source->trace, &zoom.start, &zoom.end, NULL))
    {
      zoom.start = self->source->trace->start;
      zoom.end = self->source->trace->end;
    }
  return zoom;
}

MgRegion
mg_document_get_subject (MgDocument *self)
{
  const MgSlicing *slicing = self->analysis->model->slicing;
  guint n_rows = self->analysis->tree->n_rows;
  MgRegion region = self->selection;

  if (region.start == region.end)
    region = (MgRegion){ slicing->start, slicing->end };
  if (region.n_rows == 0 && mg_document_get_view (self)->flags & MG_VIEW_ROWS)
    {
      region.first_row = self->request->first_row;
      region.n_rows = self->request->n_rows;
    }
  region.first_row = MIN (region.first_row, n_rows);
  region.n_rows = MIN (region.n_rows, n_rows - region.first_row);
  return region;
}

gboolean
mg_document_is_zoomed (MgDocument *self)
{
  return mg_document_is_zoomed_in_time (self) || self->request->n_rows > 0;
}

gboolean
mg_document_is_zoomed_in_time (MgDocument *self)
{
  return self->request->start != NULL || self->request->end != NULL;
}

void
mg_document_zoom (MgDocument *self, const MgRegion *region, gboolean continues)
{
  g_autoptr (MgRequest) request = mg_request_copy (self->request);
  const MgTrace *trace = self->source->trace;
  MgRegion present = mg_document_get_zoom (self);
  MgRegion zoom = region != NULL ? *region : (MgRegion){ trace->start, trace->end, 0, 0 };

  if (self->analysis != NULL && zoom.n_rows >= self->analysis->tree->n_rows)
    zoom.first_row = zoom.n_rows = 0;
  if (zoom.start >= zoom.end)
    return;

  mg_request_set_bounds (request, trace, zoom.start, zoom.end);
  if (zoom.start != present.start || zoom.end != present.end)
    {
      mg_request_set_level (request, NULL);
      /* Other times cluster in another order, where the same rows are other producers. */
      if (g_strcmp0 (request->group, MG_GROUP_SIMILARITY) == 0)
        zoom.first_row = zoom.n_rows = 0;
    }
  request->first_row = zoom.first_row;
  request->n_rows = zoom.n_rows;
  mg_document_select (self, NULL);
  if (mg_request_equal (request, self->request))
    return;

  if (!continues)
    mg_history_push (self->history, self->request);
  mg_document_set_request (self, request);
}

gboolean
mg_document_can_go (MgDocument *self, int step)
{
  return self->source != NULL && mg_history_can_go (self->history, step);
}

void
mg_document_go (MgDocument *self, int step)
{
  g_autoptr (MgRequest) request = mg_request_copy (self->request);

  mg_history_go (self->history, step, request);
  mg_document_select (self, NULL);
  mg_document_set_request (self, request);
  mg_document_emit_changed (self, MG_CHANGE_STATUS);
}

gboolean
mg_document_get_findings_concealed (MgDocument *self)
{
  return self->findings_concealed;
}

void
mg_document_set_findings_concealed (MgDocument *self, gboolean concealed)
{
  self->findings_concealed = concealed;
  mg_document_emit_changed (self, MG_CHANGE_STATUS);
}

static void
on_worker_changed (MgDocument *self)
{
  mg_document_emit_changed (self, MG_CHANGE_STATUS);
}

static void
mg_document_finalize (GObject *object)
{
  MgDocument *self = MG_DOCUMENT (object);

  g_signal_handlers_disconnect_by_data (self->worker, self);
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  mg_worker_release (self->worker);
  mg_worker_release (self->background);
  g_free (self->name);
  g_free (self->saved_path);
  g_free (self->stamp);
  mg_request_free (self->request);
  mg_discard_pointer (&self->source, mg_source_unref);
  mg_discard_pointer (&self->analysis, mg_analysis_unref);
  mg_discard_pointer (&self->overview, mg_analysis_unref);
  g_clear_error (&self->error);
  mg_history_free (self->history);
  G_OBJECT_CLASS (mg_document_parent_class)->finalize (object);
}

static void
mg_document_class_init (MgDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mg_document_finalize;
  changed_signal = g_signal_new ("changed", MG_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
mg_document_init (MgDocument *self)
{
  self->worker = mg_worker_new (self);
  self->background = mg_worker_new (self);
  self->history = mg_history_new ();
  g_signal_connect_swapped (self->worker, "notify::slow", G_CALLBACK (on_worker_changed), self);
}
