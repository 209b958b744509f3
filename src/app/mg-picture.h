/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-document.h"

/* A chart's specification with copies of all that it points to, so that a thread can take it. */
typedef struct
{
  MgChartSpec spec;
} MgPicture;

MgPicture *mg_picture_new (const MgChartSpec *spec);
void mg_picture_free (MgPicture *self);

/* @view of @analysis, with the zoom, colours, unit and view options that @document asks for now. */
MgPicture *mg_picture_new_for_document (MgDocument *document, MgAnalysis *analysis,
                                        const MgView *view, const MgLook *look);

/* A view of the records that has no time axis, such as a histogram, is of the selection. */
static inline gboolean
mg_view_follows_selection (const MgView *view)
{
  return (view->flags & (MG_VIEW_READS_TRACE | MG_VIEW_TIME_AXIS)) == MG_VIEW_READS_TRACE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPicture, mg_picture_free)
