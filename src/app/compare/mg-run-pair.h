/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/compare/mg-comparison.h"
#include "app/mg-document.h"

/* Two documents that follow each other's zoom, selection, view, producers and colours, and the
 * comparison of their whole runs. It knows no widget. Its signals have no parameters:
 *
 *   "compared"   there is a new comparison, or an error, or no longer either
 *   "moved"      the times that the charts are to show have changed */
#define MG_TYPE_RUN_PAIR (mg_run_pair_get_type ())
G_DECLARE_FINAL_TYPE (MgRunPair, mg_run_pair, MG, RUN_PAIR, GObject)

/* Which times of the two runs stand above each other. */
typedef enum
{
  MG_TIME_LINK_ABSOLUTE, /* those equally long after each run's start */
  MG_TIME_LINK_RELATIVE, /* the same fraction of each run */
  MG_TIME_LINK_PHASES,   /* the same work, at both ends of the zoom */
} MgTimeLink;

/* Both runs are measured and drawn as @request says, over their whole time. */
MgRunPair *mg_run_pair_new (const MgRequest *request, const char *const *first,
                            const char *const *second);

MgDocument *mg_run_pair_get_document (MgRunPair *self, guint run);
/* At most one of these is not NULL. */
const MgComparison *mg_run_pair_get_comparison (MgRunPair *self);
const GError *mg_run_pair_get_error (MgRunPair *self);

/* The document that was last zoomed, for commands that concern both. */
MgDocument *mg_run_pair_get_leader (MgRunPair *self);

void mg_run_pair_set_link (MgRunPair *self, MgTimeLink link);
void mg_run_pair_swap (MgRunPair *self);
/* To the selection, or else by @factor. Both runs need an analysis. */
void mg_run_pair_zoom_in (MgRunPair *self, double factor);
void mg_run_pair_select_phase (MgRunPair *self, guint index);

/* Gives the chart of a run the shared colours and its times, which may pass the run's end. */
void mg_run_pair_prepare (MgRunPair *self, guint run, MgChartSpec *spec);
