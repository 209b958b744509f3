/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* A stretch of time that is drawn as one: a part of a temporal partition, or a run of parts that
 * would each be thinner than a pixel. */
typedef struct
{
  guint32 first_part;
  guint32 n_parts; /* 0 for a column of bare slices */
  guint32 first;   /* slices, inclusive */
  guint32 last;
  double loss;
  const MgAmount *amounts;
  guint n_amounts;
  GArray *storage;
} MgTimeColumn;

/* Arrays of MgTimeColumn, from left to right. */
GArray *mg_columns_new_for_parts (const MgChart *chart);
GArray *mg_columns_new_for_slices (const MgChart *chart);

/* Between two heights, and less the gaps that set it off from its neighbours. */
MgRect mg_column_get_box (const MgTimeColumn *self, const MgChart *chart, double top,
                          double bottom);

/* The hit for a whole column, whose index is its first item. */
MgHit mg_columns_get_hit (GArray *self, const MgChart *chart, guint index);
void mg_columns_describe_place (GArray *self, const MgChart *chart, guint index, MgTip *tip);

gboolean mg_columns_pick (GArray *self, const MgChart *chart, double x, MgHit *hit);
gboolean mg_columns_move (GArray *self, const MgChart *chart, MgMove move, MgHit *hit);
void mg_columns_describe (GArray *self, const MgChart *chart, const MgHit *hit, MgTip *tip);

/* The same three, for the class of a view whose state is just its columns. */
gboolean mg_column_view_pick (const MgChart *chart, double x, double y, MgHit *hit);
gboolean mg_column_view_move (const MgChart *chart, MgMove move, MgHit *hit);
void mg_column_view_describe (const MgChart *chart, const MgHit *hit, MgTip *tip);
