/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* A space-time partition as far as it can be seen. Where rows are too thin, their parts fold into
 * one tile, so the number of tiles follows the pixels. */

/* A node that is tall enough to see, or a run of siblings that each are not. */
typedef struct
{
  guint32 node; /* for a run, its parent */
  guint32 first_row;
  guint32 n_rows;
  gsize first_block; /* the analysis's blocks in it */
  gsize end_block;
  guint first_tile;
  guint end_tile;
} MgStrip;

typedef struct
{
  guint strip;
  guint first; /* slices, inclusive */
  guint last;
  guint32 block; /* MG_NONE for a fold */
  MgHatch hatch; /* of a fold: crossed unless all its rows have the same cuts */
} MgTile;

typedef struct
{
  GArray *strips; /* MgStrip */
  GArray *tiles;  /* MgTile, by strip and then time */
} MgTiles;

/* @height is that of the plot, roughly. */
void mg_tiles_init (MgTiles *self, const MgChart *chart, double height);
void mg_tiles_clear (MgTiles *self);

/* NULL outside the rows shown. */
const MgTile *mg_tiles_find (const MgTiles *self, guint row, guint slice);

static inline const MgStrip *
mg_tiles_get_strip (const MgTiles *self, guint index)
{
  return &g_array_index (self->strips, MgStrip, index);
}

static inline const MgTile *
mg_tiles_get (const MgTiles *self, guint index)
{
  return &g_array_index (self->tiles, MgTile, index);
}
