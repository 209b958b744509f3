/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-palette.h"

/* The colour of each value of a trace: the user's, else the trace's own made fit for the
 * background, else one that the name picks from a colour-blind-safe set. The values that fill most
 * of the trace never share a colour. It depends on the trace alone, so zooming changes nothing. */
typedef struct _MgColorMap MgColorMap;

/* The first colours to be given out, which stay apart for colour-blind eyes. */
#define MG_N_SAFE_COLORS 8

/* Borrows its arguments. Names that @source has too get its colours; it may be NULL, and so may
 * @previous, which saves the work when it is for the same traces. */
MgColorMap *mg_color_map_new (const MgTrace *trace, const MgTrace *source, const MgPalette *palette,
                              gboolean dark, const MgColorMap *previous);
void mg_color_map_free (MgColorMap *self);

MgColor mg_color_map_get (const MgColorMap *self, guint32 value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgColorMap, mg_color_map_free)
