/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-view.h"

#include <glib/gi18n.h>

#include "chart/details/mg-details.h"
#include "chart/mg-chart-private.h"
#include "chart/teach/mg-view-model.h"
#include "chart/views/mg-views.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

static const MgView *const views[] = {
  &mg_view_parts,
  &mg_view_distribution,
  &mg_view_mode,
  &mg_view_variables,
  &mg_view_map,
  &mg_view_deviation,
  &mg_view_curves,
  &mg_view_timeline,
  &mg_view_histogram,
  &mg_view_matrix,
  &mg_view_model,
  &mg_view_overview,
  NULL,
};

const MgView *const *
mg_view_list (void)
{
  return views;
}

void
mg_view_offer_all (MgOptions *options)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
    if (((*view)->flags & MG_VIEW_UNLISTED) == 0)
      g_ptr_array_add (names, (char *) (*view)->name);
  mg_options_set_choices (options, "view", (const char *const *) names->pdata);
}

const MgView *
mg_view_find (const char *name)
{
  for (const MgView *const *view = views; *view != NULL; view++)
    if (g_strcmp0 ((*view)->name, name) == 0)
      return *view;
  return NULL;
}

const MgView *
mg_view_require (const char *name, GError **error)
{
  const MgView *found = mg_view_find (name);
  g_autoptr (GString) names = NULL;
  g_autofree char *printable = NULL;

  if (found != NULL)
    return found;
  names = g_string_new (NULL);
  for (const MgView *const *view = views; *view != NULL; view++)
    if (!((*view)->flags & MG_VIEW_UNLISTED))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*view)->name);
  printable = mg_text_dup_printable (name, -1);
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("There is no view “%s”; choose one of %s"),
               printable, names->str);
  return NULL;
}

gboolean
mg_view_prepare_request (MgRequest *request, GError **error)
{
  const MgView *view;

  if (request->view == NULL)
    return TRUE;
  view = mg_view_require (request->view, error);
  if (view == NULL)
    return FALSE;
  if (!(view->flags & (MG_VIEW_ANY_DIMENSION | MG_VIEW_READS_TRACE)))
    request->dimension =
        view->flags & MG_VIEW_SPACE_TIME ? MG_DIMENSION_SPACE_TIME : MG_DIMENSION_TIME;
  if (request->filter.op == NULL)
    request->filter.op = g_strdup (view->op);
  return TRUE;
}

const char *
mg_view_get_objection (const MgView *self, const MgAnalysis *analysis)
{
  if ((self->flags & MG_VIEW_READS_TRACE) && analysis->source->saved != NULL)
    return _ ("This view needs the trace itself, and a saved model holds no records.");
  return self->class->get_objection != NULL ? self->class->get_objection (analysis) : NULL;
}

const char *
mg_view_check_comparable (const MgAnalysis *analysis)
{
  if (!analysis->selection->op->by_value)
    return _ ("This operator adds up all states, so there are no values to tell apart.");
  if (analysis->selection->op->quantity == MG_QUANTITY_LEVEL)
    return _ ("Variables are no shares of one whole; the Variables view shows them.");
  return NULL;
}

const MgView *
mg_view_get_default (const MgAnalysis *analysis)
{
  if (analysis->request->dimension == MG_DIMENSION_SPACE_TIME)
    return &mg_view_map;
  if (mg_view_get_objection (&mg_view_variables, analysis) == NULL)
    return &mg_view_variables;
  if (mg_view_get_objection (&mg_view_distribution, analysis) == NULL)
    return &mg_view_distribution;
  return &mg_view_parts;
}
