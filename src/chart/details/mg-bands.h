/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/details/mg-details-private.h"

/* The levels of groups that can be named beside the rows. */
#define MG_MOST_TIERS 4

typedef enum
{
  MG_BAND_LANE,    /* one lane, or none; a lane of states may carry the container's events */
  MG_BAND_HEADING, /* the start of an open group */
  MG_BAND_FOLD,    /* a collapsed group, as the mean of its rows */
} MgBandKind;

/* A stripe of the timeline. */
typedef struct
{
  MgBandKind kind;
  guint32 node;      /* the group, or the outermost node with just this row; or MG_NONE */
  guint32 container; /* MG_NONE for a group */
  guint indent;
  guint first_row; /* the rows in view that it belongs to; none outside the operator's producers */
  guint n_rows;
  guint first_lane; /* in the list, which follows the bands */
  guint n_lanes;
  gboolean is_named;     /* it is the first band of its container */
  gboolean is_collapsed; /* also for the heading of the other producers, which has no fold */

  double weight;
  double height; /* before snapping, so that equal bands are drawn alike */
  double top;    /* snapped, so a band may have no height and share the pixels of the next */
  double bottom;
  MgRect name_box; /* empty for a group that is not named */

  /* Nested states step down and in. The last level takes all that is deeper. */
  guint n_levels;
  double step;
  GArray *marks; /* MgMark, or NULL */
} MgBand;

typedef struct
{
  GArray *bands;    /* MgBand, from the top */
  GPtrArray *lanes; /* MgLane */
  guint n_others;   /* producers that the operator leaves out, but that have something to show */
  guint n_omitted;  /* lanes that there is no room for */
  double *middles;  /* for each container, the y at which its messages end, or NAN */
} MgBands;

/* Chooses what to show of @query, by the options and about @height of room. */
MgBands *mg_bands_new (const MgChart *chart, const MgQuery *query, double height, GError **error);
void mg_bands_free (MgBands *self);
/* How tall a plain row would be, were they all fitted to @height. */
double mg_bands_measure_unit (const MgBands *self, const MgChart *chart, double height);
/* Fits them to the height of the plot, and sets the chart's rows. */
void mg_bands_place (MgBands *self, MgChart *chart);

/* The index of the band at @y, or MG_NONE. */
guint mg_bands_find (const MgBands *self, double y);

static inline MgBand *
mg_bands_get (const MgBands *self, guint index)
{
  return &g_array_index (self->bands, MgBand, index);
}

/* NULL for a group, and for a producer with nothing to show. */
static inline const MgLane *
mg_bands_get_lane (const MgBands *self, const MgBand *band)
{
  return band->kind == MG_BAND_LANE && band->n_lanes > 0 ? self->lanes->pdata[band->first_lane]
                                                         : NULL;
}

/* Whether there is room for more than colour: insets, marks and plots. */
gboolean mg_band_is_tall (const MgBand *self, const MgTheme *theme);
/* Where states at @depth go, across the plot. Depth 0 is the band less the gap under it. */
MgRect mg_band_get_box (const MgBand *self, const MgChart *chart, guint32 depth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgBands, mg_bands_free)
