/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"
#include "app/mg-worker.h"
#include "chart/mg-chart.h"

/* One open trace: what is asked of it, the newest answer, the selection and the zoom's history.
 * It knows no widget. Panels change it through the calls below, and follow its signal
 *
 *   void changed (MgDocument *document, MgChange changes); */
#define MG_TYPE_DOCUMENT (mg_document_get_type ())
G_DECLARE_FINAL_TYPE (MgDocument, mg_document, MG, DOCUMENT, GObject)

typedef enum
{
  MG_CHANGE_SOURCE = 1 << 0,   /* the trace was read, or read again; also sent for a new document */
  MG_CHANGE_REQUEST = 1 << 1,  /* sent at once; the analysis follows */
  MG_CHANGE_ANALYSIS = 1 << 2, /* there is a new answer */
  MG_CHANGE_LEVELS = 1 << 3,   /* that, or the same answer now knows more levels */
  MG_CHANGE_OVERVIEW = 1 << 4, /* there is a new analysis of the whole trace */
  MG_CHANGE_SELECTION = 1 << 5,
  MG_CHANGE_STATUS = 1 << 6, /* the error, the worker's state, or whether findings are concealed */
  MG_CHANGE_ALL = (1 << 7) - 1,
} MgChange;

/* Starts to read request->paths, which may name a saved analysis. */
MgDocument *mg_document_new (const MgRequest *request);
/* Reads the trace again: from @paths, unless that is NULL. */
void mg_document_reload (MgDocument *self, const char *const *paths);
/* Whether reading it again would help: it failed, or its file has changed since. */
gboolean mg_document_is_outdated (MgDocument *self);
/* Whether it came through a pipe, and so cannot be read again. */
gboolean mg_document_is_stream (MgDocument *self);
/* Stops the work in hand, and goes back to the request that the picture answers. */
void mg_document_cancel (MgDocument *self);

/* The file's name, as printable text. */
const char *mg_document_get_name (MgDocument *self);
/* The saved analysis that it was opened from, or NULL. */
const char *mg_document_get_saved_path (MgDocument *self);
MgWorker *mg_document_get_worker (MgDocument *self);

/* Each of these is NULL until there is one. The analysis lags behind the request while the worker
 * is busy, and after an error. */
MgSource *mg_document_get_source (MgDocument *self);
MgAnalysis *mg_document_get_analysis (MgDocument *self);
MgAnalysis *mg_document_get_overview (MgDocument *self);
/* Why the trace could not be read, when there is no source; or else why the request failed. */
const GError *mg_document_get_error (MgDocument *self);
/* After MG_ERROR_MEMORY, the depth at which the request would fit, or 0. */
guint mg_document_get_suggested_depth (MgDocument *self);

const MgRequest *mg_document_get_request (MgDocument *self);
/* Copies @request and works out its answer. The dimension follows the view, and new import options
 * read the trace again. */
void mg_document_set_request (MgDocument *self, const MgRequest *request);
/* The same for a change of operator, producers or tree, after which the level, the rows in view and
 * the selected rows would mean something else: they go back to their defaults. */
void mg_document_remodel (MgDocument *self, const MgRequest *request);

/* The view that is on screen, which can be a page such as the timeline, and the one that the page
 * of aggregates shows. A view that does not suit the analysis gives way to the default one. Both
 * are NULL without an analysis. */
const MgView *mg_document_get_view (MgDocument *self);
const MgView *mg_document_get_space_operator (MgDocument *self);
/* NULL goes back to the space operator. */
void mg_document_set_view (MgDocument *self, const char *name);

/* The index, among the analysis's levels, of the one that is asked for. */
guint mg_document_get_level (MgDocument *self);
/* MG_NONE asks for the default level. */
void mg_document_set_level (MgDocument *self, guint level);

/* Nothing is selected unless its start is before its end. Rows are those of the analysis's tree. */
const MgRegion *mg_document_get_selection (MgDocument *self);
/* NULL selects nothing. */
void mg_document_select (MgDocument *self, const MgRegion *region);

/* The selection or, without one, what is in view; for statistics. It needs an analysis. */
MgRegion mg_document_get_subject (MgDocument *self);
gboolean mg_region_equal (const MgRegion *a, const MgRegion *b);

/* The bounds and rows that are asked for. It is empty without a source. */
MgRegion mg_document_get_zoom (MgDocument *self);
gboolean mg_document_is_zoomed (MgDocument *self);
gboolean mg_document_is_zoomed_in_time (MgDocument *self);
/* Zooms to @region, or with NULL to everything. The zoom that it leaves goes into the history,
 * unless this @continues a gesture that has put it there already. */
void mg_document_zoom (MgDocument *self, const MgRegion *region, gboolean continues);

/* @step is -1 for back and 1 for forward. */
gboolean mg_document_can_go (MgDocument *self, int step);
void mg_document_go (MgDocument *self, int step);

/* Lessons keep findings out of sight until the student has answered. */
gboolean mg_document_get_findings_concealed (MgDocument *self);
void mg_document_set_findings_concealed (MgDocument *self, gboolean concealed);
