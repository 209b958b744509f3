/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-picture.h"

MgPicture *
mg_picture_new (const MgChartSpec *spec)
{
  MgPicture *self = g_new (MgPicture, 1);

  self->spec = *spec;
  self->spec.title = g_strdup (spec->title);
  self->spec.look.font = g_intern_string (spec->look.font);
  self->spec.look.time_unit = g_intern_string (spec->look.time_unit);
  mg_analysis_ref (spec->analysis);
  if (spec->look.palette != NULL)
    self->spec.look.palette = mg_palette_copy (spec->look.palette);
  self->spec.options = (const char *const *) g_strdupv ((GStrv) spec->options);
  if (spec->previous != NULL)
    mg_chart_ref ((MgChart *) spec->previous);
  if (spec->color_source != NULL)
    mg_trace_ref ((MgTrace *) spec->color_source);
  return self;
}

void
mg_picture_free (MgPicture *self)
{
  g_free ((char *) self->spec.title);
  g_clear_pointer (&self->spec.analysis, mg_analysis_unref);
  if (self->spec.look.palette != NULL)
    mg_palette_free ((MgPalette *) self->spec.look.palette);
  g_strfreev ((GStrv) self->spec.options);
  g_clear_pointer ((MgChart **) &self->spec.previous, mg_chart_unref);
  if (self->spec.color_source != NULL)
    mg_trace_unref ((MgTrace *) self->spec.color_source);
  g_free (self);
}

MgPicture *
mg_picture_new_for_document (MgDocument *document, MgAnalysis *analysis, const MgView *view,
                             const MgLook *look)
{
  const MgRequest *request = mg_document_get_request (document);
  g_autoptr (MgPalette) palette = mg_palette_new_for_request (request);

  const MgRegion *selection = mg_document_get_selection (document);
  MgRegion zoom = mg_document_get_zoom (document);
  MgChartSpec spec = {
    .view = view,
    .analysis = analysis,
    .look = *look,
    .title = mg_document_get_name (document),
    .options = (const char *const *) request->view_options,
  };

  spec.look.palette = palette;
  spec.look.time_unit = request->time_unit;
  if (mg_view_follows_selection (view) && selection->start < selection->end)
    zoom = *selection;
  if (view->flags & (MG_VIEW_TIME_AXIS | MG_VIEW_READS_TRACE) && !(view->flags & MG_VIEW_UNLISTED))
    {
      spec.start = zoom.start;
      spec.end = zoom.end;
    }
  if (view->flags & (MG_VIEW_ROWS | MG_VIEW_READS_TRACE) && zoom.first_row < analysis->tree->n_rows)
    {
      spec.first_row = zoom.first_row;
      spec.n_rows = MIN (zoom.n_rows, analysis->tree->n_rows - zoom.first_row);
    }
  return mg_picture_new (&spec);
}
