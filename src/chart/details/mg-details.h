/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart.h"
#include "model/details/mg-query.h"

/* The views that go down to the records. All that can be asked of them is in their options, so that
 * the window, its exports and the command line draw the same. */

extern const MgView mg_view_timeline;
extern const MgView mg_view_histogram;
extern const MgView mg_view_matrix;

#define MG_OPTION_FIND "find"
#define MG_OPTION_SHORTEST "shortest"
#define MG_OPTION_LONGEST "longest"
#define MG_OPTION_RULER_FROM "ruler-from"
#define MG_OPTION_RULER_TO "ruler-to"
#define MG_OPTION_GROUPS "groups"
#define MG_OPTION_COLLAPSE "collapse" /* this and the next may repeat */
#define MG_OPTION_EXPAND "expand"
#define MG_OPTION_OTHERS "others"
#define MG_OPTION_LEVEL "level"
#define MG_OPTION_VALUE "value"

/* What the options above ask to find, at any time. Any text may be NULL. */
MgQuery *mg_details_dup_matches (const MgAnalysis *analysis, const char *name, const char *shortest,
                                 const char *longest, GError **error);
/* A duration as those options take it. */
char *mg_details_dup_duration (const MgTrace *trace, MgTime duration);

/* Whether @hit is the name of a group. If so, sets its path, which is NULL for the producers that
 * the operator leaves out. */
gboolean mg_timeline_get_group (const MgChart *chart, const MgHit *hit, char **path,
                                gboolean *is_collapsed);
/* The other way round; FALSE when the group is not named in this chart. */
gboolean mg_timeline_find_group (const MgChart *chart, const char *path, MgHit *hit);
/* FALSE when @instance is out of view. */
gboolean mg_timeline_locate (const MgChart *chart, const MgInstance *instance, MgHit *hit);
/* The length that the ruler shows; empty when none is in view. */
const char *mg_timeline_get_ruler_text (const MgChart *chart);
/* The time at @x, or that of the nearest end of something at @y, if one is close. */
MgTime mg_timeline_snap (const MgChart *chart, double x, double y);

typedef struct
{
  const char *name; /* of a value or a link type */
  guint64 count;
  MgTime shortest;
  MgTime longest;
} MgBinContents;

/* What the bins from @from to @to hold, in the histogram of the first. Both are hits of @chart. */
MgBinContents mg_histogram_get_contents (const MgChart *chart, const MgHit *from, const MgHit *to);

/* How many ways the tree gives to fold the matrix, and which is in use. */
guint mg_matrix_get_n_levels (const MgChart *chart);
guint mg_matrix_get_level (const MgChart *chart);
