/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-report.h"
#include "analysis/mg-saved-model.h"
#include "cli/mg-command.h"

/* @model has the slices that were asked for. Unasked, there are as many as a small file holds. */
static gboolean
save (MgInvocation *invocation, MgSource *source, MgModel *model, GError **error)
{
  g_autoptr (MgModel) fine = NULL;
  guint n_slices = invocation->request->n_slices;

  if (n_slices == 0)
    n_slices =
        source->saved != NULL ? source->saved->n_slices : mg_saved_model_choose_slices (model);
  if (n_slices == model->n_slices)
    fine = mg_model_ref (model);
  else
    fine = mg_source_measure (source, model->selection, model->slicing->start, model->slicing->end,
                              n_slices, mg_request_get_budget (invocation->request),
                              invocation->progress, error);

  mg_progress_begin (invocation->progress, N_ ("Writing"), 0);
  return fine != NULL && mg_saved_model_save (fine, invocation->output, error);
}

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgSource) source = mg_invocation_load (invocation, NULL, error);
  g_autoptr (MgModel) model =
      source != NULL ? mg_invocation_measure (invocation, source, error) : NULL;
  g_autoptr (MgWriter) writer = NULL;

  if (model == NULL)
    return FALSE;
  if (invocation->output != NULL && !invocation->has_format)
    return save (invocation, source, model, error);

  writer = mg_invocation_open_writer (invocation, error);
  if (writer == NULL)
    return FALSE;
  mg_report_model (writer, model);
  return mg_writer_finish (writer, error);
}

const MgCommand mg_model_command = {
  .name = "model",
  .operands = N_ ("TRACE…"),
  .summary =
      N_ ("List the cells of the microscopic model or, with -o, save it to explore elsewhere"),
  .topics = MG_TOPIC_READING | MG_TOPIC_SCOPE | MG_TOPIC_MODEL,
  .run = run,
};
