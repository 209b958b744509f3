/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-bursts.h"

#include "analysis/findings/mg-quantile.h"
#include "util/mg-bytes.h"

#include <math.h>

#define N_BLOCKS 8
/* The share of the run within which an excess may be paid back. */
#define PAYBACK 0.1

static guint
get_reach (guint n_slices)
{
  return PAYBACK * n_slices;
}

double
mg_running_get_net_mean (const double *running, guint n_slices, MgWindow window)
{
  double peak = running[window.first], trough = running[window.end];
  guint reach = get_reach (n_slices);

  for (guint t = window.first - MIN (reach, window.first); t < window.first; t++)
    peak = MAX (peak, running[t]);
  for (guint t = MIN (window.end + reach, n_slices); t > window.end; t--)
    trough = MIN (trough, running[t]);
  return (trough - peak) / mg_window_get_length (window);
}

void
mg_running_expect_net_mean (const double *running, guint n_slices, MgWindow window)
{
  guint reach = get_reach (n_slices);

  __builtin_prefetch (&running[window.first - MIN (reach, window.first)]);
  __builtin_prefetch (&running[window.first]);
  __builtin_prefetch (&running[window.end]);
  __builtin_prefetch (&running[MIN (window.end + reach, n_slices)]);
}

/* Blocks even out the iterations. The low ones count, since a long fault may lie on top. */
double
mg_running_find_offset (const double *running, guint n_slices)
{
  guint n = MIN (n_slices, N_BLOCKS);
  double sign = running[n_slices] < 0 ? -1 : 1, means[N_BLOCKS], low;

  for (guint i = 0; i < n; i++)
    {
      guint first = n_slices * i / n, end = n_slices * (i + 1) / n;

      means[i] = sign * (running[end] - running[first]) / (end - first);
    }
  low = mg_quantile (means, n, 1.0 / (N_BLOCKS - 1));
  return low > 0 ? sign * fmin (mg_quantile (means, n, 0.4), 1.5 * low) : 0;
}

double *
mg_bursts_new_scratch (guint n_slices)
{
  return g_new (double, 2 * ((gsize) n_slices + 1));
}

/* The highest sum within reach before each edge, and the lowest after it, by doubling the reach. */
MG_BYTES_CLONES static void
find_extremes (const double *running, guint n_slices, double *peaks, double *troughs)
{
  guint reach = get_reach (n_slices);

  memcpy (peaks, running, (n_slices + 1) * sizeof (double));
  memcpy (troughs, running, (n_slices + 1) * sizeof (double));
  for (gsize done = 0, step; done < reach; done += step)
    {
      step = MIN (done + 1, reach - done);
#pragma omp simd
      for (gsize t = 0; t <= n_slices - step; t++)
        peaks[n_slices - t] = MAX (peaks[n_slices - t], peaks[n_slices - t - step]);
#pragma omp simd
      for (gsize t = step; t <= n_slices; t++)
        troughs[t - step] = MIN (troughs[t - step], troughs[t]);
    }
}

MgBurst
mg_running_find_burst (const double *running, guint n_slices, guint min_length, double *scratch)
{
  double *peaks = scratch, *troughs = scratch + n_slices + 1;
  MgBurst best = { { 0, n_slices }, 0 };

  find_extremes (running, n_slices, peaks, troughs);
  for (guint length = min_length; length <= n_slices; length += (length + 1) / 2)
    {
      double top = best.strength * sqrt (length);

      for (guint first = 0; first + length <= n_slices; first += (length + 3) / 4)
        if (troughs[first + length] - peaks[first] > top)
          {
            top = troughs[first + length] - peaks[first];
            best = (MgBurst){ { first, first + length }, top / sqrt (length) };
          }
    }
  return best;
}

static void
try_window (const double *peaks, const double *troughs, MgWindow window, MgBurst *best)
{
  double strength =
      (troughs[window.end] - peaks[window.first]) / sqrt (mg_window_get_length (window));

  if (strength > best->strength)
    *best = (MgBurst){ window, strength };
}

MgBurst
mg_running_fit_burst (const double *running, guint n_slices, MgWindow window, double *scratch)
{
  double *peaks = scratch, *troughs = scratch + n_slices + 1;
  MgBurst best = { window, -INFINITY };

  find_extremes (running, n_slices, peaks, troughs);
  for (guint round = 0; round < 3; round++)
    {
      for (guint first = 0; first < best.window.end; first++)
        try_window (peaks, troughs, (MgWindow){ first, best.window.end }, &best);
      for (guint end = best.window.first + 1; end <= n_slices; end++)
        try_window (peaks, troughs, (MgWindow){ best.window.first, end }, &best);
    }
  return best;
}
