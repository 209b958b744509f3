/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* Turns stretches of time into a row of pixels, each the mean of the colours in it, weighted by
 * their time. It notes where the colour changes, so a stretch costs the same whatever its width. */
typedef struct _MgShader MgShader;

MgShader *mg_shader_new (void);
void mg_shader_free (MgShader *self);

/* Starts an empty row, which is to be the mean of @n_lanes. */
void mg_shader_begin (MgShader *self, MgTime start, MgTime end, guint width, guint n_lanes);

void mg_shader_add_span (MgShader *self, MgTime start, MgTime end, guint32 pixel);
/* Puts the states at @depth in place of those around them, which must have been added. @pixels has
 * a colour for each value. Returns FALSE when none is within the bounds, nor any deeper one. */
gboolean mg_shader_add_track (MgShader *self, const MgLane *lane, guint32 depth,
                              const guint32 *pixels);
void mg_shader_add_lane (MgShader *self, const MgLane *lane, const guint32 *pixels);
/* Pixels that divide the time from @start to @end evenly. */
void mg_shader_add_pixels (MgShader *self, MgTime start, MgTime end, const guint32 *pixels,
                           guint n_pixels);

/* Writes the row so far, at @opacity over @ground. All pixels are Cairo's: premultiplied ARGB. */
void mg_shader_resolve (const MgShader *self, float opacity, guint32 ground, guint32 *row);

static inline guint32
mg_pixel_from_color (MgColor color)
{
  return 0xFF000000 | color;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgShader, mg_shader_free)
