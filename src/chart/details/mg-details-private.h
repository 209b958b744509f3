/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/details/mg-details.h"
#include "chart/mg-chart-private.h"

#define MG_DETAILS_FLAGS (MG_VIEW_READS_TRACE | MG_VIEW_ANY_DIMENSION)

/* What the chart's bounds hold, less the hidden values. */
MgQuery *mg_details_dup_query (const MgChart *chart);
/* The same, narrowed by the options; @matches is NULL when they ask to find nothing. */
gboolean mg_details_read_matches (const MgChart *chart, MgQuery **matches, GError **error);

/* Sets @index to the place of the option among @choices, which end with NULL, if it is given. */
gboolean mg_details_read_choice (const MgChart *chart, const char *name, const char *const *choices,
                                 guint *index, GError **error);
gboolean mg_details_read_time (const MgClock *clock, const char *name, const char *text,
                               MgTime *time, GError **error);

/* To the tick, with no more zeros than @other needs too. */
MgPhrase mg_details_write_time (const MgChart *chart, MgTime time, MgTime other);
MgPhrase mg_details_write_exact_duration (const MgChart *chart, MgTime duration);
MgPhrase mg_details_write_duration (const MgChart *chart, double ticks);
MgPhrase mg_details_write_n_messages (guint64 n_messages);

/* Names the rows that the chart is about, unless it is about all. */
void mg_details_caption_rows (const MgChart *chart, GStrvBuilder *phrases);
