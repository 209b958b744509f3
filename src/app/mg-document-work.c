/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a document does in threads. */

#include "analysis/mg-saved-analysis.h"
#include "app/mg-discard.h"
#include "app/mg-document-private.h"
#include "util/mg-error.h"

/* Space-time can have 100,000 levels; a slider has use for a few hundred. */
#define SOLVES_PER_REFINEMENT 16
#define MAX_REFINEMENTS 16
#define MAX_REFINING_S 15
#define QUIET_MS 200

/* A job's input and its output. Its thread owns it while it runs. */
typedef struct
{
  char *saved_path;
  GStrv located;
  MgRequest *request;
  MgSource *source;
  MgAnalysis *previous;
  guint suggested_depth;
  char *stamp;
} Job;

static Job *
job_new (MgDocument *self, MgAnalysis *previous)
{
  Job *job = g_new0 (Job, 1);

  job->request = mg_request_copy (self->request);
  job->source = self->source != NULL ? mg_source_ref (self->source) : NULL;
  job->previous = previous != NULL ? mg_analysis_ref (previous) : NULL;
  return job;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->saved_path);
  g_strfreev (job->located);
  g_free (job->stamp);
  g_clear_pointer (&job->request, mg_request_free);
  g_clear_pointer (&job->source, mg_source_unref);
  g_clear_pointer (&job->previous, mg_analysis_unref);
  g_free (job);
}

static void
replace_analysis (MgAnalysis **slot, MgAnalysis *analysis)
{
  mg_discard_pointer (slot, mg_analysis_unref);
  *slot = mg_analysis_ref (analysis);
}

static void
fail (MgDocument *self, const GError *error)
{
  g_clear_error (&self->error);
  self->error = g_error_copy (error);
  mg_document_emit_changed (self, MG_CHANGE_STATUS);
}

static gpointer
analyse (gpointer input, MgProgress *progress, GError **error)
{
  Job *job = input;
  MgAnalysis *analysis =
      mg_analysis_new (job->source, job->request, job->previous, progress, error);

  if (g_error_matches (*error, MG_ERROR, MG_ERROR_MEMORY) &&
      job->request->dimension == MG_DIMENSION_SPACE_TIME)
    job->suggested_depth =
        mg_analysis_suggest_depth (job->source, job->request, job->previous, progress);
  return analysis;
}

static gpointer
refine (gpointer input, MgProgress *progress, GError **error)
{
  Job *job = input;

  return mg_analysis_refine (job->previous, SOLVES_PER_REFINEMENT, progress, error);
}

static void start_refining (MgDocument *self);

static void
on_refined (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgDocument *self = owner;

  if (result == NULL)
    return;

  self->n_refinements++;
  replace_analysis (&self->analysis, result);
  start_refining (self);
  mg_document_emit_changed (self, MG_CHANGE_LEVELS);
}

static void
start_refining (MgDocument *self)
{
  static const MgWork work = { refine, on_refined, job_free, (GDestroyNotify) mg_analysis_unref };

  if (!self->analysis->complete && self->n_refinements < MAX_REFINEMENTS &&
      mg_levels_get_steps (self->analysis->solver) < MAX_REFINING_S * MG_LEVELS_STEPS_A_SECOND)
    mg_worker_run (self->background, &work, job_new (self, self->analysis));
}

static void
on_overview_ready (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgDocument *self = owner;

  mg_discard_pointer (&self->overview, mg_analysis_unref);
  if (result != NULL)
    self->overview = mg_analysis_ref (result);
  start_refining (self);
  mg_document_emit_changed (self, MG_CHANGE_OVERVIEW);
}

static void
start_overview (MgDocument *self)
{
  static const MgWork work = { analyse, on_overview_ready, job_free,
                               (GDestroyNotify) mg_analysis_unref };
  Job *job = job_new (self, self->overview);

  g_clear_pointer (&job->request->start, g_free);
  g_clear_pointer (&job->request->end, g_free);
  g_clear_pointer (&job->request->group, g_free);
  job->request->dimension = MG_DIMENSION_TIME;
  job->request->n_slices = 0;
  mg_request_set_level (job->request, NULL);
  mg_worker_run (self->background, &work, job);
}

static void
on_analysed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgDocument *self = owner;
  MgAnalysis *analysis = result;
  MgChange changes = MG_CHANGE_ANALYSIS | MG_CHANGE_LEVELS | MG_CHANGE_STATUS;

  if (analysis == NULL)
    {
      self->suggested_depth = ((Job *) input)->suggested_depth;
      fail (self, error);
      return;
    }

  if (self->analysis == NULL || self->analysis->solver != analysis->solver)
    self->n_refinements = 0;
  replace_analysis (&self->analysis, analysis);
  g_clear_error (&self->error);

  if (analysis->request->start == NULL && analysis->request->end == NULL)
    {
      if (self->overview == NULL || self->overview->model != analysis->model)
        changes |= MG_CHANGE_OVERVIEW;
      replace_analysis (&self->overview, analysis);
      start_refining (self);
    }
  else if (self->overview == NULL ||
           !mg_filter_equal (&self->overview->request->filter, &analysis->request->filter))
    start_overview (self);
  else
    start_refining (self);
  mg_document_emit_changed (self, changes);
}

void
mg_document_start_analysis (MgDocument *self)
{
  static const MgWork work = { analyse, on_analysed, job_free, (GDestroyNotify) mg_analysis_unref };

  g_clear_handle_id (&self->quiet_source, g_source_remove);
  mg_worker_cancel (self->background);
  mg_worker_run (self->worker, &work, job_new (self, self->analysis));
}

static void
on_quiet (gpointer data)
{
  MgDocument *self = data;

  self->quiet_source = 0;
  mg_document_start_analysis (self);
}

void
mg_document_defer_analysis (MgDocument *self)
{
  mg_worker_cancel (self->worker);
  mg_worker_cancel (self->background);
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  self->quiet_source = g_timeout_add_once (QUIET_MS, on_quiet, self);
}

static char *
dup_stamp (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_etag (info)) : NULL;
}

gboolean
mg_document_is_outdated (MgDocument *self)
{
  g_autofree char *stamp = dup_stamp (self->request->paths[0]);

  return self->source != NULL ? g_strcmp0 (stamp, self->stamp) != 0 : self->error != NULL;
}

static gpointer
load (gpointer input, MgProgress *progress, GError **error)
{
  Job *job = input;

  if (job->saved_path == NULL && mg_saved_analysis_sniff (job->request->paths[0]))
    job->saved_path = g_strdup (job->request->paths[0]);
  if (job->saved_path != NULL)
    {
      MgRequest *saved =
          mg_saved_analysis_load (job->saved_path, (const char *const *) job->located, error);

      if (saved == NULL)
        return NULL;
      saved->memory_mib = job->request->memory_mib;
      saved->import.no_cache = job->request->import.no_cache;
      mg_request_free (job->request);
      job->request = saved;
    }
  job->stamp = dup_stamp (job->request->paths[0]);
  return mg_source_load ((const char *const *) job->request->paths, &job->request->import, progress,
                         error);
}

static void
on_loaded (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgDocument *self = owner;
  Job *job = input;

  if (job->saved_path != NULL)
    {
      g_free (self->saved_path);
      self->saved_path = g_steal_pointer (&job->saved_path);
    }
  mg_document_adopt_request (self, g_steal_pointer (&job->request));
  if (result == NULL)
    {
      fail (self, error);
      return;
    }

  self->source = mg_source_ref (result);
  g_free (self->stamp);
  self->stamp = g_steal_pointer (&job->stamp);
  g_free (self->name);
  self->name = g_strdup (self->source->name);
  mg_document_start_analysis (self);
  mg_document_emit_changed (self, MG_CHANGE_ALL);
}

void
mg_document_start_loading (MgDocument *self, const char *saved_path, const char *const *paths)
{
  static const MgWork work = { load, on_loaded, job_free, (GDestroyNotify) mg_source_unref };
  Job *job;

  g_clear_handle_id (&self->quiet_source, g_source_remove);

  /* Two copies of a large trace may not fit. */
  mg_worker_cancel (self->background);
  mg_discard_pointer (&self->source, mg_source_unref);
  mg_discard_pointer (&self->analysis, mg_analysis_unref);
  mg_discard_pointer (&self->overview, mg_analysis_unref);
  g_clear_error (&self->error);
  self->selection = (MgRegion){ 0 };

  job = job_new (self, NULL);
  job->saved_path = g_strdup (saved_path);
  job->located = g_strdupv ((GStrv) paths);
  mg_worker_run (self->worker, &work, job);
  mg_document_emit_changed (self, MG_CHANGE_ALL);
}
