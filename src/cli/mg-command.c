/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/mg-command.h"

#include <glib/gi18n.h>

#include "cli/mg-console.h"
#include "util/mg-error.h"

#define N_IDLE_HINTS 4

static void
note_repairs (const MgSource *source)
{
  for (MgRepairKind kind = 0; kind < MG_N_REPAIR_KINDS; kind++)
    {
      const MgRepair *repair = &source->trace->repairs[kind];
      g_autoptr (GString) note = NULL;
      g_autofree char *message = NULL;

      if (repair->count == 0)
        continue;
      message = mg_repair_dup_message (repair, kind);
      note = g_string_new (source->paths[0]);
      if (repair->line > 0)
        g_string_append_printf (note, ":%" G_GUINT64_FORMAT, repair->line);
      g_string_append_printf (note, ": %s", message);
      if (repair->count > 1)
        /* Translators: follows the description of a repair. */
        g_string_append_printf (note, ngettext (" (%llu time)", " (%llu times)", repair->count),
                                (unsigned long long) repair->count);
      mg_console_say ("%s", note->str);
    }
}

MgSource *
mg_invocation_load_quietly (MgInvocation *self, const char *const *paths, GError **error)
{
  return mg_source_load (paths ?: (const char *const *) self->request->paths,
                         &self->request->import, self->progress, error);
}

MgSource *
mg_invocation_load (MgInvocation *self, const char *const *paths, GError **error)
{
  MgSource *source = mg_invocation_load_quietly (self, paths, error);
  g_autofree char *notice = source != NULL ? mg_source_dup_notice (source) : NULL;

  if (notice != NULL)
    mg_console_say ("%s: %s", source->paths[0], notice);
  else if (source != NULL)
    note_repairs (source);
  return source;
}

static void
note_missing_idle (const MgSource *source, const MgSelection *selection)
{
  g_auto (GStrv) likely = mg_selection_dup_likely_idle (selection);
  g_autoptr (GString) hints = g_string_new (NULL);

  for (gsize i = 0; i < N_IDLE_HINTS && likely[i] != NULL; i++)
    {
      g_autofree char *quoted = g_shell_quote (likely[i]);

      g_string_append_printf (hints, "%s--idle %s", i > 0 ? " " : "", quoted);
    }
  /* Translators: a file, an operator, and options to add to the command. */
  mg_console_say (_ ("%s: with no idle state, “%s” is constant on most traces. Try %s"),
                  source->paths[0], _ (selection->op->label),
                  hints->len > 0 ? hints->str : "--idle VALUE");
}

static void
note_model (const MgInvocation *self, const MgSource *source, const MgModel *model)
{
  const MgSelection *selection = model->selection;

  if (mg_selection_lacks_idle (selection) && source->saved == NULL)
    note_missing_idle (source, selection);
  if (self->request->filter.idle != NULL && !selection->op->uses_idle)
    mg_console_say (_ ("%s: “%s” counts idle states like any other; --idle has no effect on it."),
                    source->paths[0], _ (selection->op->label));
  if (model->n_series == 0)
    mg_console_say (_ ("%s: every cell is zero for this selection."), source->paths[0]);
}

/* Errors from reading name their file already; later ones need it added. */
static gpointer
blame (const MgSource *source, GError **error)
{
  if (error != NULL && (*error)->domain == MG_ERROR &&
      ((*error)->code == MG_ERROR_EMPTY || (*error)->code == MG_ERROR_NO_MATCH ||
       (*error)->code == MG_ERROR_MEMORY || (*error)->code == MG_ERROR_LIMIT))
    g_prefix_error (error, "%s: ", source->paths[0]);
  return NULL;
}

MgModel *
mg_invocation_measure (MgInvocation *self, MgSource *source, GError **error)
{
  MgModel *model = mg_analysis_measure (source, self->request, NULL, self->progress, error);

  if (model == NULL)
    return blame (source, error);
  note_model (self, source, model);
  return model;
}

MgAnalysis *
mg_invocation_analyze (MgInvocation *self, const char *const *paths, GError **error)
{
  g_autoptr (MgSource) source = mg_invocation_load (self, paths, error);
  MgAnalysis *analysis;

  if (source == NULL)
    return NULL;
  analysis = mg_analysis_new (source, self->request, NULL, self->progress, error);
  if (analysis == NULL)
    return blame (source, error);
  note_model (self, source, analysis->model);
  return analysis;
}

MgSelection *
mg_invocation_select_records (MgInvocation *self, MgTime *start, MgTime *end, GError **error)
{
  g_autoptr (MgSource) source = mg_invocation_load (self, NULL, error);

  if (source == NULL)
    return NULL;
  if (!mg_source_check_records (source, error) ||
      !mg_request_get_bounds (self->request, source->trace, start, end, error))
    return blame (source, error);
  return mg_selection_new_lenient (source->trace, &self->request->filter, error)
             ?: blame (source, error);
}

MgOutput *
mg_invocation_open_output (MgInvocation *self, GError **error)
{
  mg_progress_begin (self->progress, N_ ("Writing"), 0);
  if (self->output != NULL)
    return mg_output_new_for_path (self->output, error);

  mg_console_hide_progress ();
  return mg_output_new_for_stdout ();
}

MgWriter *
mg_invocation_open_writer (MgInvocation *self, GError **error)
{
  MgOutput *output = mg_invocation_open_output (self, error);

  return output != NULL ? mg_writer_new (self->format, output) : NULL;
}
