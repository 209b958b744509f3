/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-source.h"

#include <glib/gi18n.h>

#include "analysis/mg-saved-model.h"
#include "model/mg-reslice.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

MgSource *
mg_source_new_for_trace (MgTrace *trace, const char *name)
{
  MgSource *self = g_atomic_rc_box_new0 (MgSource);
  g_autofree char *last_part = g_path_get_basename (name);

  self->paths = g_strdupv ((char *[]){ (char *) name, NULL });
  self->name =
      mg_text_dup_printable (g_str_equal (name, "-") ? _ ("standard input") : last_part, -1);
  self->trace = mg_trace_ref (trace);
  return self;
}

MgSource *
mg_source_load (const char *const *paths, const MgImportOptions *options, MgProgress *progress,
                GError **error)
{
  g_autoptr (MgTrace) trace = NULL;
  MgModel *saved = NULL;
  MgSource *self;

  if (paths[1] != NULL || !mg_saved_model_sniff (paths[0]))
    trace = mg_import_load (paths, options, progress, error);
  else if ((saved = mg_saved_model_load (paths[0], progress, error)) != NULL)
    trace = mg_trace_ref (saved->selection->trace);
  if (trace == NULL)
    return NULL;

  self = mg_source_new_for_trace (trace, paths[0]);
  g_strfreev (self->paths);
  self->paths = g_strdupv ((GStrv) paths);
  self->saved = saved;
  return self;
}

MgSource *
mg_source_ref (MgSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
source_clear (gpointer data)
{
  MgSource *self = data;

  g_clear_pointer (&self->saved, mg_model_unref);
  mg_trace_unref (self->trace);
  g_strfreev (self->paths);
  g_free (self->name);
}

void
mg_source_unref (MgSource *self)
{
  g_atomic_rc_box_release_full (self, source_clear);
}

const char *
mg_source_get_obstacle (const MgSource *self, const MgOperator *op)
{
  if (self->saved == NULL)
    return mg_operator_get_obstacle (op, self->trace);
  if (mg_model_can_reslice_as (self->saved, op))
    return NULL;
  return _ ("This model was saved with another operator; open its trace instead.");
}

char *
mg_source_dup_notice (const MgSource *self)
{
  char duration[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->saved == NULL)
    return NULL;
  g_ascii_formatd (duration, sizeof duration, "%.3g", mg_model_get_slice_duration (self->saved));
  /* Translators: %s is a length of time, in the trace's own unit. */
  return g_strdup_printf (
      ngettext ("This is a saved model, whose resolution is limited to %u slice "
                "of length %s. Finer detail needs the trace.",
                "This is a saved model, whose resolution is limited to %u slices "
                "of length %s. Finer detail needs the trace.",
                self->saved->n_slices),
      self->saved->n_slices, duration);
}

gboolean
mg_source_check_records (const MgSource *self, GError **error)
{
  if (self->saved == NULL)
    return TRUE;
  g_set_error_literal (error, MG_ERROR, MG_ERROR_EMPTY,
                       _ ("A saved model holds no records. Open its trace to see them."));
  return FALSE;
}

/* The defaults are those that the model was saved with. */
static MgSelection *
select_from_saved (const MgSource *self, const MgFilter *filter, GError **error)
{
  g_auto (GStrv) types = mg_selection_dup_type_names (self->saved->selection);
  MgFilter completed = *filter;
  const MgOperator *op = self->saved->selection->op;

  if (filter->op != NULL && (op = mg_operator_find (filter->op, error)) == NULL)
    return NULL;
  if (mg_source_get_obstacle (self, op) != NULL)
    {
      g_set_error_literal (error, MG_ERROR, MG_ERROR_EMPTY, mg_source_get_obstacle (self, op));
      return NULL;
    }

  completed.op = (char *) op->name;
  if (filter->types == NULL || filter->types[0] == NULL)
    completed.types = types;
  return mg_selection_new (self->trace, &completed, error);
}

MgSelection *
mg_source_select (const MgSource *self, const MgFilter *filter, GError **error)
{
  if (self->saved != NULL)
    return select_from_saved (self, filter, error);
  return mg_selection_new (self->trace, filter, error);
}

MgModel *
mg_source_measure (const MgSource *self, MgSelection *selection, MgTime start, MgTime end,
                   guint n_slices, guint64 budget, MgProgress *progress, GError **error)
{
  if (start >= end)
    {
      g_set_error_literal (
          error, MG_ERROR, MG_ERROR_EMPTY,
          _ ("All the records of this trace are at one instant, so there is nothing to slice."));
      return NULL;
    }
  if (self->saved != NULL)
    return mg_model_new_resliced (self->saved, selection, start, end, n_slices, budget, progress,
                                  error);
  return mg_model_new (selection, start, end, n_slices, budget, progress, error);
}
