/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-document.h"
#include "app/mg-history.h"

struct _MgDocument
{
  GObject parent_instance;

  char *name;
  char *saved_path;
  char *stamp; /* of the file, when it was read */
  gboolean is_stream;
  MgRequest *request;
  MgSource *source;
  MgAnalysis *analysis;
  MgAnalysis *overview;
  GError *error;
  guint suggested_depth;

  MgWorker *worker;
  MgWorker *background; /* the overview, then further levels; it gives way to any request */
  guint n_refinements;
  guint quiet_source;

  const MgView *space_operator; /* the last one asked for, or NULL */
  MgRegion selection;
  MgHistory *history;
  gboolean findings_concealed;
};

void mg_document_emit_changed (MgDocument *self, MgChange changes);

/* Reads the saved analysis, if @saved_path is set, with the trace at @paths unless that is NULL;
 * then the trace; then answers the request. */
void mg_document_start_loading (MgDocument *self, const char *saved_path, const char *const *paths);
void mg_document_start_analysis (MgDocument *self);
/* The same, once no request has come for a moment. */
void mg_document_defer_analysis (MgDocument *self);
/* Takes @request as the document's, in the dimension of its view. */
void mg_document_adopt_request (MgDocument *self, MgRequest *request);
