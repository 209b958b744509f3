/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart.h"
#include "mg-generator.h"
#include "trace/mg-builder.h"

#define MG_TEST_SECOND G_GINT64_CONSTANT (1000000000)
#define MG_TEST_AWKWARD_NAME "<b>a & \"b\"</b> %s"

/* Four ranks on two hosts, for 10 s. All are in "compute" until 4 s. Then rank-0 stays in it, and
 * the others are in "wait", but for a millisecond of rank-3 in each of "tiny" and the awkward name.
 */
MgSource *mg_test_source_new_small (void);
/* Two hosts with a speed of 1e9, of which they use a quarter until 5 s and then all; and a
 * "balance" of -3 on one of them. */
MgSource *mg_test_source_new_variables (void);
MgSource *mg_test_source_new_generated (const MgGeneratorParams *params);
MgSource *mg_test_source_finish (MgBuilder *builder);

/* For @view, at the finest level with at most @n_parts parts, or the default one for 0. */
MgAnalysis *mg_test_analyse (MgSource *source, const char *view, guint n_parts);
/* 800 by 500, with a legend. */
MgChartSpec mg_test_spec (MgAnalysis *analysis);
MgChart *mg_test_lay_out (const MgChartSpec *spec);

guint32 mg_test_find_value (const MgTrace *trace, const char *name);
const MgLegendEntry *mg_test_find_entry (const MgChart *chart, const char *label);
/* At a share of the plot's width, and of its height from the top. */
MgHit mg_test_pick (const MgChart *chart, double across, double down);
MgColor mg_test_get_pixel (cairo_surface_t *surface, double x, double y);
void mg_test_assert_says (const MgChart *chart, const MgHit *hit, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
