/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/details/mg-shader.h"

#include <math.h>
#include <string.h>

#include "util/mg-bytes.h"

/* With the 8 bits of a channel, a pixel's sum then fits a signed 32-bit number. */
#define MOST_FRACTION_BITS 23

/* The channels of a pixel. Sums wrap around, so that differences of them are exact. */
typedef guint32 Ink __attribute__ ((vector_size (16)));
typedef gint32 SignedInk __attribute__ ((vector_size (16)));
typedef float Tint __attribute__ ((vector_size (16)));
typedef guint8 Bytes __attribute__ ((vector_size (16)));

#define ALPHA (G_BYTE_ORDER == G_LITTLE_ENDIAN ? 3 : 0)

typedef struct
{
  Ink change; /* of the colour, within this pixel */
  Ink lag;    /* each change, times how far into the pixel it comes */
} Cell;

struct _MgShader
{
  Cell *cells; /* one more than the pixels, for changes at the very end */
  guint n_allocated;
  guint width;
  guint n_lanes;
  MgTime start;
  MgTime end;
  guint bits;   /* places are in pixels, with this many bits of fraction */
  double scale; /* places a tick */
};

MgShader *
mg_shader_new (void)
{
  return g_new0 (MgShader, 1);
}

void
mg_shader_free (MgShader *self)
{
  g_aligned_free (self->cells);
  g_free (self);
}

void
mg_shader_begin (MgShader *self, MgTime start, MgTime end, guint width, guint n_lanes)
{
  if (width >= self->n_allocated)
    {
      g_aligned_free (self->cells);
      self->n_allocated = width + 1;
      self->cells = g_aligned_alloc (self->n_allocated, sizeof (Cell), sizeof (Cell));
    }
  memset (self->cells, 0, (width + 1) * sizeof (Cell));
  self->width = width;
  self->n_lanes = MAX (n_lanes, 1);
  self->start = start;
  self->end = end;
  self->bits = MOST_FRACTION_BITS - MIN (g_bit_storage (self->n_lanes - 1), MOST_FRACTION_BITS);
  self->scale = ldexp (width, self->bits) / (end - start);
}

G_ALWAYS_INLINE static inline Ink
unpack (guint32 pixel)
{
  const Ink shifts =
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? (Ink){ 0, 8, 16, 24 } : (Ink){ 24, 16, 8, 0 };

  return (Ink){ pixel, pixel, pixel, pixel } >> shifts & 0xFF;
}

G_ALWAYS_INLINE static inline guint32
pack (Tint tint)
{
  const int low = 3 - ALPHA;
  Bytes bytes = (Bytes) __builtin_convertvector(tint + 0.5F, SignedInk);

  return ((Ink) (Bytes){ bytes[low], bytes[4 + low], bytes[8 + low], bytes[12 + low] })[0];
}

G_ALWAYS_INLINE static inline void
change_at_place (const MgShader *self, gint64 place, Ink change)
{
  Cell *cell = &self->cells[place >> self->bits];

  cell->change += change;
  cell->lag += change * (guint32) (place & ((1U << self->bits) - 1));
}

G_ALWAYS_INLINE static inline void
change_at (const MgShader *self, MgTime time, Ink change)
{
  change_at_place (self, (CLAMP (time, self->start, self->end) - self->start) * self->scale,
                   change);
}

void
mg_shader_add_span (MgShader *self, MgTime start, MgTime end, guint32 pixel)
{
  change_at (self, start, unpack (pixel));
  change_at (self, end, -unpack (pixel));
}

/* Most states start where the last one ended, and the two then make one change. */
MG_BYTES_CLONES static void
add_states (const MgShader *shader, const MgState *state, const MgState *limit,
            const MgState *parent, const guint32 *pixels)
{
  const MgShader self = *shader;
  MgTime reached = self.start;
  Ink present = { 0 };

  for (; state < limit && mg_state_get_start (state) < self.end; state++)
    {
      MgTime start = mg_state_get_start (state);
      Ink ink = unpack (pixels[mg_state_get_value (state)]);

      if (start != reached)
        {
          change_at (&self, reached, -present);
          present = (Ink){ 0 };
        }
      reached = mg_state_get_end (state);
      if (parent != NULL)
        {
          while (mg_state_get_end (parent) < reached)
            parent++;
          ink -= unpack (pixels[mg_state_get_value (parent)]);
        }
      change_at (&self, start, ink - present);
      present = ink;
    }
  change_at (&self, reached, -present);
}

gboolean
mg_shader_add_track (MgShader *self, const MgLane *lane, guint32 depth, const guint32 *pixels)
{
  const MgTrack *track = &lane->tracks[depth];
  gsize first = mg_track_find (track, self->start);

  if (first == track->n_states || mg_state_get_start (&track->states[first]) >= self->end)
    return FALSE;
  add_states (self, track->states + first, track->states + track->n_states,
              depth > 0 ? track[-1].states + mg_track_find (&track[-1], self->start) : NULL,
              pixels);
  return TRUE;
}

void
mg_shader_add_lane (MgShader *self, const MgLane *lane, const guint32 *pixels)
{
  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    if (!mg_shader_add_track (self, lane, depth, pixels))
      return;
}

MG_BYTES_CLONES static void
add_pixels (const MgShader *shader, double origin, double pitch, const guint32 *pixels,
            guint n_pixels)
{
  const MgShader self = *shader;
  gint64 limit = (gint64) self.width << self.bits;
  gint64 first = CLAMP (floor (-origin / pitch), 0, n_pixels);
  gint64 end = CLAMP (ceil ((limit - origin) / pitch), first, n_pixels);
  gint64 place;
  Ink present = { 0 };

  for (gint64 i = first; i < end; i++)
    {
      Ink ink = unpack (pixels[i]);

      place = origin + i * pitch;
      change_at_place (&self, CLAMP (place, 0, limit), ink - present);
      present = ink;
    }
  place = origin + end * pitch;
  change_at_place (&self, CLAMP (place, 0, limit), -present);
}

void
mg_shader_add_pixels (MgShader *self, MgTime start, MgTime end, const guint32 *pixels,
                      guint n_pixels)
{
  add_pixels (self, (start - self->start) * self->scale, (end - start) * self->scale / n_pixels,
              pixels, n_pixels);
}

MG_BYTES_CLONES static void
resolve (const MgShader *shader, float opacity, guint32 ground, guint32 *row)
{
  const MgShader self = *shader;
  float weight = opacity / ldexp (self.n_lanes, self.bits);
  Tint under = __builtin_convertvector((SignedInk) unpack (ground), Tint);
  Tint hidden = under / 255;
  Ink present = { 0 };

  for (guint x = 0; x < self.width; x++)
    {
      Tint tint;

      present += self.cells[x].change;
      tint =
          __builtin_convertvector((SignedInk) ((present << self.bits) - self.cells[x].lag), Tint) *
          weight;
      row[x] = pack (tint + under - hidden * tint[ALPHA]);
    }
}

void
mg_shader_resolve (const MgShader *self, float opacity, guint32 ground, guint32 *row)
{
  resolve (self, opacity, ground, row);
}
