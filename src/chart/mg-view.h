/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"
#include "analysis/mg-options.h"

typedef struct _MgViewClass MgViewClass;

typedef enum
{
  MG_VIEW_SPACE_OPERATOR = 1 << 0, /* offered as a space aggregation operator */
  MG_VIEW_SPACE_TIME = 1 << 1, /* shows a space-time partition, where others show a temporal one */
  MG_VIEW_ANY_DIMENSION = 1 << 2, /* does with either partition */
  MG_VIEW_TIME_AXIS = 1 << 3,     /* x is time */
  MG_VIEW_ROWS = 1 << 4,          /* y is producers */
  MG_VIEW_READS_TRACE = 1 << 5,   /* draws from the records, not from the partition */
  MG_VIEW_UNLISTED = 1 << 6,      /* a piece of the window, which nobody picks by name */
} MgViewFlags;

/* One way to picture an analysis. The texts are marked with N_(). */
typedef struct
{
  const char *name; /* for the command line and saved analyses */
  const char *label;
  const char *summary;
  MgViewFlags flags;
  const MgViewClass *class;
  const char *op; /* the one operator that it can show, or NULL */
} MgView;

/* Every view, in the order to offer them; the list ends with NULL. */
const MgView *const *mg_view_list (void);
/* Makes the views that people pick by name the choices of --view. */
void mg_view_offer_all (MgOptions *options);
/* NULL when no view has this name. */
const MgView *mg_view_find (const char *name);
/* The same, with MG_ERROR_USAGE and a list of the names. */
const MgView *mg_view_require (const char *name, GError **error);

/* Gives @request the dimension of the view that it names and, where it names no operator, the one
 * that the view needs. An unknown view is MG_ERROR_USAGE. */
gboolean mg_view_prepare_request (MgRequest *request, GError **error);

/* NULL when the view suits the operator and the trace of @analysis, whatever its dimension; or else
 * a translated sentence that says why not. */
const char *mg_view_get_objection (const MgView *self, const MgAnalysis *analysis);

/* The view that says most about @analysis, in its dimension. */
const MgView *mg_view_get_default (const MgAnalysis *analysis);
