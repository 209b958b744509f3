/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-tiles.h"

/* The tiles of a space-time partition beside the producer tree. A view says how to colour them. */

typedef struct
{
  guint32 value; /* the model's, or MG_NONE */
  double strength;
} MgShade;

/* Each function gets the @data that the view gave. */
typedef struct
{
  MgShade (*shade_block) (MgChart *chart, const MgBlock *block, gpointer data);
  /* Sets a shade for each slice of a strip that has folds. */
  void (*shade_strip) (MgChart *chart, const MgStrip *strip, MgShade *shades, gpointer data);
  /* Called once every shade is known, and the values in them are marked as seen. */
  void (*add_legend) (MgChart *chart, double strongest, gpointer data);
  MgColor (*get_color) (const MgChart *chart, MgShade shade, gpointer data);
  /* For a part with room for text. */
  void (*add_label) (MgChart *chart, const MgBlock *block, const MgRect *box, MgColor ground,
                     gpointer data);
} MgPainter;

/* Call mg_legend_style_values() first. */
void mg_mosaic_lay_out (MgChart *chart, const MgPainter *painter, gpointer data);
void mg_mosaic_free (gpointer state);
gboolean mg_mosaic_pick (const MgChart *chart, double x, double y, MgHit *hit);
gboolean mg_mosaic_move (const MgChart *chart, MgMove move, MgHit *hit);
void mg_mosaic_describe (const MgChart *chart, const MgHit *hit, MgTip *tip);
