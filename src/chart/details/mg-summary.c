/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/details/mg-summary.h"

#include <string.h>

#define STATES_PER_BIN 2
#define MOST_BINS 32768
#define LEAST_BINS 256
#define LEAST_BINS_PER_PIXEL 1.25

struct _MgSummary
{
  MgTrace *trace;
  guint32 *pixels;
  /* For each lane, NULL or its rows of bins, where the row of n bins starts at index n. */
  guint32 **pyramids;
};

MgSummary *
mg_summary_new (MgTrace *trace, const guint32 *pixels, MgSummary *previous)
{
  gsize size = trace->n_values * sizeof *pixels;
  MgSummary *self;

  if (previous != NULL && previous->trace == trace &&
      (size == 0 || memcmp (previous->pixels, pixels, size) == 0))
    return g_atomic_rc_box_acquire (previous);

  self = g_atomic_rc_box_new (MgSummary);
  *self = (MgSummary){ mg_trace_ref (trace), g_memdup2 (pixels, size),
                       g_new0 (guint32 *, trace->n_lanes) };
  return self;
}

static void
summary_clear (gpointer data)
{
  MgSummary *self = data;

  for (guint32 i = 0; i < self->trace->n_lanes; i++)
    g_free (self->pyramids[i]);
  g_free (self->pyramids);
  g_free (self->pixels);
  mg_trace_unref (self->trace);
}

void
mg_summary_unref (MgSummary *self)
{
  g_atomic_rc_box_release_full (self, summary_clear);
}

static guint
count_bins (const MgLane *lane)
{
  return 1U << (g_bit_storage (MIN (lane->n_records / STATES_PER_BIN, MOST_BINS)) - 1);
}

static double
count_needed_bins (const MgLane *lane, double ticks)
{
  return LEAST_BINS_PER_PIXEL * (lane->end - lane->start) / ticks;
}

gboolean
mg_summary_serves (const MgLane *lane, double ticks)
{
  return lane->start < lane->end &&
         count_bins (lane) >= MAX (count_needed_bins (lane, ticks), LEAST_BINS);
}

static guint32 *
build_pyramid (const MgSummary *self, const MgLane *lane)
{
  g_autoptr (MgShader) shader = mg_shader_new ();
  guint n_bins = count_bins (lane);
  guint32 *bins = g_new (guint32, 2 * n_bins);

  mg_shader_begin (shader, lane->start, lane->end, n_bins, 1);
  mg_shader_add_lane (shader, lane, self->pixels);
  mg_shader_resolve (shader, 1, 0, bins + n_bins);

  /* The mean of each channel at once. Halves go up and down in turn, so that none drifts. */
  for (gsize i = n_bins - 1; i >= LEAST_BINS; i--)
    {
      guint32 a = bins[2 * i];
      guint32 b = bins[2 * i + 1];
      guint32 half = ((a ^ b) & 0xFEFEFEFE) >> 1;

      bins[i] = i % 2 == 0 ? (a & b) + half : (a | b) - half;
    }
  return bins;
}

void
mg_summary_add_lane (MgSummary *self, MgShader *shader, const MgLane *lane, double ticks)
{
  guint32 **pyramid = &self->pyramids[lane - self->trace->lanes];
  guint n_bins = LEAST_BINS;

  if (g_atomic_pointer_get (pyramid) == NULL)
    {
      guint32 *built = build_pyramid (self, lane);

      if (!g_atomic_pointer_compare_and_exchange (pyramid, NULL, built))
        g_free (built);
    }
  while (n_bins < count_needed_bins (lane, ticks))
    n_bins *= 2;
  mg_shader_add_pixels (shader, lane->start, lane->end, g_atomic_pointer_get (pyramid) + n_bins,
                        n_bins);
}
