/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-analysis.h"

#include <glib/gi18n.h>

#include "analysis/findings/mg-findings.h"
#include "analysis/mg-blocks.h"
#include "analysis/mg-default-partition.h"
#include "analysis/mg-pose.h"
#include "util/mg-error.h"

/* Finding every temporal level takes time in the cube of the slices. Beyond this, a picture should
 * not wait for it. */
#define MAX_EAGER_SLICES 1000

static gboolean
is_space_time (const MgRequest *request)
{
  return request->dimension == MG_DIMENSION_SPACE_TIME;
}

static guint
get_depth (const MgRequest *request)
{
  return is_space_time (request) && request->depth > 0 ? request->depth : G_MAXUINT;
}

MgModel *
mg_analysis_measure (MgSource *source, const MgRequest *request, const MgAnalysis *previous,
                     MgProgress *progress, GError **error)
{
  g_autoptr (MgSelection) selection = NULL;
  guint n_slices = request->n_slices ?: MG_DEFAULT_SLICES;
  MgTime start, end;

  if (!mg_request_get_bounds (request, source->trace, &start, &end, error))
    return NULL;

  if (previous != NULL && previous->source == source &&
      mg_filter_equal (&previous->request->filter, &request->filter))
    {
      const MgSlicing *slicing = previous->model->slicing;

      if (slicing->start == start && slicing->end == end && slicing->n_slices == n_slices)
        return mg_model_ref (previous->model);
      selection = mg_selection_ref (previous->selection);
    }
  else if ((selection = mg_source_select (source, &request->filter, error)) == NULL)
    return NULL;

  return mg_source_measure (source, selection, start, end, n_slices,
                            mg_request_get_budget (request), progress, error);
}

static MgProducerTree *
arrange (const MgAnalysis *self, const MgAnalysis *previous, MgProgress *progress, GError **error)
{
  const MgRequest *request = self->request;
  g_autoptr (MgProducerTree) tree = NULL;

  if (previous != NULL && previous->selection == self->selection &&
      g_strcmp0 (previous->request->group, request->group) == 0 &&
      get_depth (previous->request) == get_depth (request) &&
      (previous->model == self->model || g_strcmp0 (request->group, MG_GROUP_SIMILARITY) != 0))
    return mg_producer_tree_ref (previous->tree);

  tree = mg_producer_tree_new (self->model, request->group, progress, error);
  return tree != NULL ? mg_producer_tree_new_folded (tree, get_depth (request)) : NULL;
}

static guint
find_fitting_depth (const MgModel *model, MgProducerTree *tree, guint64 budget)
{
  guint fits = 0;

  for (guint too_deep = tree->max_depth + 1; fits + 1 < too_deep;)
    {
      guint depth = fits + (too_deep - fits) / 2;
      g_autoptr (MgProducerTree) folded = mg_producer_tree_new_folded (tree, depth);

      if (mg_pose_estimate_memory (model, folded) <= budget)
        fits = depth;
      else
        too_deep = depth;
    }
  return fits;
}

guint
mg_analysis_suggest_depth (MgSource *source, const MgRequest *request, const MgAnalysis *previous,
                           MgProgress *progress)
{
  g_autoptr (MgModel) model = mg_analysis_measure (source, request, previous, progress, NULL);
  g_autoptr (MgProducerTree) tree =
      model != NULL ? mg_producer_tree_new (model, request->group, progress, NULL) : NULL;

  if (tree == NULL || !is_space_time (request))
    return 0;
  return find_fitting_depth (model, tree, mg_request_get_budget (request));
}

static gboolean
check_budget (const MgAnalysis *self, GError **error)
{
  MgProducerTree *tree = is_space_time (self->request) ? self->tree : NULL;
  guint64 budget = mg_request_get_budget (self->request);
  guint64 size = mg_pose_estimate_memory (self->model, tree);
  g_autofree char *needed = NULL;
  g_autofree char *allowed = NULL;
  guint depth;

  if (size <= budget)
    return TRUE;

  needed = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
  allowed = g_format_size_full (budget, G_FORMAT_SIZE_IEC_UNITS);
  depth = tree != NULL ? find_fitting_depth (self->model, tree, budget) : 0;
  if (depth > 0)
    g_set_error (error, MG_ERROR, MG_ERROR_MEMORY,
                 _ ("Aggregating needs %s of memory, and the budget is %s. "
                    "Use fewer slices or producers, or fold the tree to depth %u."),
                 needed, allowed, depth);
  else
    g_set_error (error, MG_ERROR, MG_ERROR_MEMORY,
                 _ ("Aggregating needs %s of memory, and the budget is %s. "
                    "Use fewer slices or producers."),
                 needed, allowed);
  return FALSE;
}

static MgProblem *
pose (const MgAnalysis *self, const MgAnalysis *previous, MgProgress *progress, GError **error)
{
  MgProducerTree *tree = is_space_time (self->request) ? self->tree : NULL;

  if (previous != NULL && previous->model == self->model &&
      previous->request->dimension == self->request->dimension &&
      (tree == NULL || previous->tree == tree))
    return mg_problem_ref (previous->problem);

  return check_budget (self, error) ? mg_pose_problem (self->model, tree, progress, error) : NULL;
}

static gboolean
find_default (MgAnalysis *self, MgProgress *progress, GError **error)
{
  if (self->default_partition == NULL)
    self->default_partition = mg_analysis_solve_default (self, progress, error);
  return self->default_partition != NULL;
}

static MgPartition *
choose_partition (MgAnalysis *self, MgProgress *progress, GError **error)
{
  if (self->request->p >= 0)
    return mg_levels_solve (self->solver, self->request->p, progress, error);
  if (self->request->n_parts > 0)
    return mg_levels_solve_parts (self->solver, self->request->n_parts, progress, error);
  return find_default (self, progress, error) ? mg_partition_ref (self->default_partition) : NULL;
}

static void
share_partition (MgAnalysis *self, const MgAnalysis *other)
{
  self->partition = mg_partition_ref (other->partition);
  self->block_storage = g_array_ref (other->block_storage);
  self->amount_storage = g_array_ref (other->amount_storage);
  self->blocks = other->blocks;
  self->n_blocks = other->n_blocks;
}

static gboolean
solve (MgAnalysis *self, const MgAnalysis *previous, MgProgress *progress, GError **error)
{
  const MgRequest *request = self->request;
  gboolean is_eager = !is_space_time (request) && !request->skips_levels &&
                      self->model->n_slices <= MAX_EAGER_SLICES;

  if (previous != NULL &&
      (previous->problem != self->problem || previous->request->gain != request->gain))
    previous = NULL;
  self->solver = previous != NULL ? mg_levels_ref (previous->solver)
                                  : mg_levels_new (self->problem, request->gain);
  if (previous != NULL && previous->default_partition != NULL)
    self->default_partition = mg_partition_ref (previous->default_partition);

  if (is_eager && !(mg_levels_refine (self->solver, MG_LEVELS_ALL, progress, error) &&
                    find_default (self, progress, error)))
    return FALSE;

  if (previous != NULL && previous->request->p == request->p &&
      previous->request->n_parts == request->n_parts)
    share_partition (self, previous);
  else if ((self->partition = choose_partition (self, progress, error)) != NULL)
    mg_analysis_fill_blocks (self);
  return self->partition != NULL;
}

static void
list_levels (MgAnalysis *self)
{
  /* In this order, a list that another thread completes meanwhile is merely called incomplete. */
  self->complete = mg_levels_is_complete (self->solver);
  self->levels = mg_levels_dup_list (self->solver);
  self->level = mg_level_list_find (self->levels, self->partition);
  self->default_level = self->default_partition != NULL
                            ? mg_level_list_find (self->levels, self->default_partition)
                            : MG_NONE;
}

MgAnalysis *
mg_analysis_new (MgSource *source, const MgRequest *request, const MgAnalysis *previous,
                 MgProgress *progress, GError **error)
{
  g_autoptr (MgAnalysis) self = g_atomic_rc_box_new0 (MgAnalysis);

  self->source = mg_source_ref (source);
  self->trace = source->trace;
  self->request = mg_request_copy (request);

  self->model = mg_analysis_measure (source, request, previous, progress, error);
  if (self->model == NULL)
    return NULL;
  self->selection = self->model->selection;
  if (previous != NULL && previous->findings != NULL && previous->model == self->model &&
      g_strcmp0 (previous->request->time_unit, request->time_unit) == 0)
    self->findings = g_ptr_array_ref (previous->findings);

  self->tree = arrange (self, previous, progress, error);
  if (self->tree == NULL)
    return NULL;

  self->problem = pose (self, previous, progress, error);
  if (self->problem == NULL || !solve (self, previous, progress, error))
    return NULL;

  list_levels (self);
  return g_steal_pointer (&self);
}

MgAnalysis *
mg_analysis_refine (const MgAnalysis *self, guint n_solves, MgProgress *progress, GError **error)
{
  if (!mg_levels_refine (self->solver, is_space_time (self->request) ? n_solves : MG_LEVELS_ALL,
                         progress, error))
    return NULL;
  return mg_analysis_new (self->source, self->request, self, progress, error);
}

MgAnalysis *
mg_analysis_ref (MgAnalysis *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
analysis_clear (gpointer data)
{
  MgAnalysis *self = data;

  g_clear_pointer (&self->block_storage, g_array_unref);
  g_clear_pointer (&self->amount_storage, g_array_unref);
  g_clear_pointer (&self->partition, mg_partition_unref);
  g_clear_pointer (&self->default_partition, mg_partition_unref);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_clear_pointer (&self->levels, g_array_unref);
  g_clear_pointer (&self->solver, mg_levels_unref);
  g_clear_pointer (&self->problem, mg_problem_unref);
  g_clear_pointer (&self->tree, mg_producer_tree_unref);
  g_clear_pointer (&self->model, mg_model_unref);
  mg_request_free (self->request);
  mg_source_unref (self->source);
}

void
mg_analysis_unref (MgAnalysis *self)
{
  g_atomic_rc_box_release_full (self, analysis_clear);
}

GPtrArray *
mg_analysis_dup_findings (const MgAnalysis *self, MgProgress *progress, GError **error)
{
  if (self->findings != NULL)
    return g_ptr_array_ref (self->findings);
  return mg_findings_find (self->model, self->request->time_unit, progress, error);
}

MgStatistics *
mg_analysis_dup_statistics (const MgAnalysis *self, guint32 first_row, guint32 n_rows, MgTime start,
                            MgTime end, MgProgress *progress, GError **error)
{
  g_autofree guint8 *containers = n_rows > 0 ? g_new0 (guint8, self->trace->n_containers) : NULL;

  if (!mg_source_check_records (self->source, error))
    return NULL;
  for (guint32 row = first_row; row < first_row + n_rows; row++)
    containers[mg_producer_tree_get_container (self->tree, row)] = TRUE;
  return mg_statistics_new (self->trace, self->selection->named,
                            containers ?: self->selection->containers, start, end, progress, error);
}
