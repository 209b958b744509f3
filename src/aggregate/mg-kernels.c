/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plain loops that the compiler turns into vector code. The build compiles this file once for each
 * instruction set, and names the result with KERNELS and KERNELS_NAME. */

#include "aggregate/mg-kernels.h"

#include "aggregate/mg-triangle.h"

#include <math.h>

#define EACH_LANE(lane) _Pragma ("omp simd") for (gsize lane = 0; lane < MG_LANES; lane++)

typedef union
{
  double value;
  guint64 bits;
} Double;

/* MAX() in the form of the processor's own instruction. */
static inline double
larger (double a, double b)
{
  return a > b ? a : b;
}

/* Most of the time goes here. Inlined, and with no special cases, this takes 0.24 ns a number with
 * AVX-512 and 0.49 with AVX2, where glibc 2.36's libmvec takes 0.36 and 1.03 (on AMD's Zen 5); and
 * it needs no vector library for other processors.
 *
 * With x = m 2^e and m within a factor of sqrt 2 of 1, log2 m is an odd function of
 * s = (m - 1) / (m + 1). The polynomial interpolates it at Chebyshev's nodes, to 1.1e-16.
 * Zero gives zero. */
static inline double
x_log2_x (double x)
{
  const guint64 one = 0x3ff0000000000000, root_half = 0x3fe6a09e667f3bcd;
  guint64 bits = (Double){ .value = x }.bits + (one - root_half);
  double e = (Double){ .bits = bits >> 52 | 0x4330000000000000 }.value - (0x1p52 + 1023);
  double m = (Double){ .bits = (bits & 0xfffffffffffff) + root_half }.value;
  double s = (m - 1) / (m + 1);
  double z = s * s;
  double sum = 0.2429160853987535;

  sum = sum * z + 0.2614442493522915;
  sum = sum * z + 0.32061638813224547;
  sum = sum * z + 0.4121984020482752;
  sum = sum * z + 0.5770780172463286;
  sum = sum * z + 0.9617966939243345;
  sum = sum * z + 2.885390081777927;
  return x * (e + s * sum);
}

static void
add_row (const double *row, guint n_slices, double *sums, double *bits, double *changes)
{
#pragma omp simd
  for (gsize t = 0; t < n_slices; t++)
    {
      sums[t] += row[t];
      bits[t] += x_log2_x (row[t]);
    }

#pragma omp simd
  for (gsize t = 1; t < n_slices; t++)
    changes[t] =
        larger (changes[t], fabs (row[t] - row[t - 1]) - MG_SAME_CELL * (row[t] + row[t - 1]));
}

/* Storing growths, not totals, lets a row skip the slices where it is zero. */
static void
add_series (const MgSeriesSums *series, guint n_slices, guint base, double *table)
{
  const double *running = series->running;
  const guint32 *slices = series->slices;
  double *strip = table + mg_triangle_locate (n_slices, base, 0);
  double before[MG_LANES], previous[MG_LANES] = { 0 };
  gsize n = series->n_slices, start = 0;

  for (gsize end = n; start < end;)
    {
      gsize middle = (start + end) / 2;

      start = slices[middle] < base ? middle + 1 : start;
      end = slices[middle] < base ? end : middle;
    }

  EACH_LANE (lane)
    before[lane] = running[base + lane];

  for (gsize i = start; i < n; i++)
    {
      double *vector = strip + (gsize) slices[i] * MG_LANES;
      double through = running[slices[i] + 1];

      EACH_LANE (lane)
        {
          double bits = x_log2_x (larger (through - before[lane], 0));

          vector[lane] += bits - previous[lane];
          previous[lane] = bits;
        }
    }
}

static void
finish_losses (const MgProfile *profile, guint base, double *table)
{
  const MgProfile own = *profile;
  double *strip = table + mg_triangle_locate (own.n_slices, base, 0);
  double merged_bits[MG_LANES] = { 0 }, firsts[MG_LANES];

  for (guint lane = 0; lane < MG_LANES; lane++)
    firsts[lane] = base + lane;

  for (gsize last = base; last < own.n_slices; last++)
    {
      const double *log_lengths = own.log_lengths + own.n_slices - 1 - last + base;
      double *vector = strip + last * MG_LANES;
      double sum = own.sums[last + 1], bits = own.bits[last + 1], flat_from = own.flat_from[last];

      EACH_LANE (lane)
        {
          double loss;

          merged_bits[lane] += vector[lane];
          loss = (sum - own.sums[base + lane]) * (own.log_leaves + log_lengths[lane]) +
                 (bits - own.bits[base + lane]) - merged_bits[lane];
          loss = larger (loss, own.least_loss);
          vector[lane] = firsts[lane] >= flat_from ? 0 : loss;
        }
      for (gsize lane = last - base + 1; lane < MG_LANES; lane++)
        vector[lane] = INFINITY;
    }
}

static inline void
choose_vector (const MgChoices *choices, gsize base, gsize last, double *scores)
{
  gsize index = mg_triangle_locate (choices->profile->n_slices, base, last);

  EACH_LANE (lane)
    scores[lane] = mg_choices_score_part (choices, index + lane, base + lane, last);
  if (choices->children != NULL)
    {
      EACH_LANE (lane)
        scores[lane] = larger (choices->children[index + lane], scores[lane]);
    }
}

static void
choose (const MgChoices *choices, double *steps)
{
  /* Copies, which the compiler knows that no store can change. */
  const MgProfile profile = *choices->profile;
  const MgChoices own = { &profile, choices->losses, choices->children, choices->scoring };

  for (gsize base = 0; base < profile.n_slices; base += MG_LANES)
    for (gsize last = base; last < profile.n_slices; last++, steps += MG_LANES)
      choose_vector (&own, base, last, steps);
}

/* Tries the cuts just before the slices from @cut to @cut + MG_LANES - 1. Both strips are indexed
 * by last slice: @best holds the intervals being solved, and @steps those that follow a cut. */
static inline void
try_cuts (const double *steps, gsize n_slices, gsize cut, gboolean skip_first, double *best)
{
  double heads[MG_LANES][MG_LANES];

  /* An interval that ends among the cuts must be final before it heads a longer one. */
  for (gsize i = 0; i < MG_LANES && cut + i < n_slices; i++)
    {
      if (i == 0 && skip_first)
        {
          EACH_LANE (lane)
            heads[0][lane] = -INFINITY;
          continue;
        }

      EACH_LANE (lane)
        heads[i][lane] = best[(cut + i - 1) * MG_LANES + lane];
      for (gsize last = cut + i; last < MIN (cut + MG_LANES, n_slices); last++)
        {
          double *vector = best + last * MG_LANES, step = steps[last * MG_LANES + i];

          EACH_LANE (lane)
            vector[lane] = larger (heads[i][lane] + step, vector[lane]);
        }
    }

  for (gsize last = cut + MG_LANES; last < n_slices; last++)
    {
      const double *step = steps + last * MG_LANES;
      double *vector = best + last * MG_LANES;

      EACH_LANE (lane)
        {
          double score = vector[lane];

#pragma GCC unroll 8
          for (gsize i = 0; i < MG_LANES; i++)
            score = larger (heads[i][lane] + step[i], score);
          vector[lane] = score;
        }
    }
}

static void
add_best_cuts (const double *steps, guint n_slices, guint base, double *strip, double *sums)
{
  gsize origin = mg_triangle_locate (n_slices, base, 0);
  gsize start = (gsize) base * MG_LANES, end = (gsize) n_slices * MG_LANES;

  memcpy (strip + start, steps + origin + start, (end - start) * sizeof (double));
  for (gsize cut = base; cut < n_slices; cut += MG_LANES)
    try_cuts (steps + mg_triangle_locate (n_slices, cut, 0), n_slices, cut, cut == base, strip);

#pragma omp simd
  for (gsize i = start; i < end; i++)
    sums[origin + i] += strip[i];
}

/* The best score up to @last, of those whose last step starts between the strips @from and @to. */
static inline double
find_best_step (const MgChoices *choices, const double *best, gsize from, gsize to, gsize last)
{
  double tops[MG_LANES], top = -INFINITY;

  EACH_LANE (lane)
    tops[lane] = -INFINITY;
  for (gsize base = from; base <= to; base += MG_LANES)
    {
      double scores[MG_LANES];

      choose_vector (choices, base, last, scores);
      EACH_LANE (lane)
        tops[lane] = larger (best[base + lane] + scores[lane], tops[lane]);
    }
  for (gsize lane = 0; lane < MG_LANES; lane++)
    top = larger (tops[lane], top);
  return top;
}

static void
find_best_cuts (const MgChoices *choices, guint first, guint last, double *best)
{
  const MgProfile profile = *choices->profile;
  const MgChoices own = { &profile, choices->losses, choices->children, choices->scoring };
  gsize from = first - first % MG_LANES;
  /* Cutting a part adds no loss, and so costs at most this. A start that trails the best by more
   * can never catch up (Killick, Fearnhead and Eckley's pruning). */
  double cut_cost = own.scoring.per_part + own.scoring.per_loss * profile.least_loss * 2 +
                    own.scoring.per_bit * profile.sums[profile.n_slices] * profile.log_lengths[0];

  for (gsize t = from; t < mg_triangle_pad (last + 1); t++)
    best[t] = t == first ? 0 : -INFINITY;

  for (gsize t = first; t <= last; t++)
    {
      best[t + 1] = find_best_step (&own, best, from, t, t);
      if (own.children == NULL && t % 4 == 0)
        while (from + MG_LANES <= t &&
               find_best_step (&own, best, from, from, t) + cut_cost < best[t + 1])
          from += MG_LANES;
    }
}

const MgKernels KERNELS = {
  .name = KERNELS_NAME,
  .add_row = add_row,
  .add_series = add_series,
  .finish_losses = finish_losses,
  .choose = choose,
  .add_best_cuts = add_best_cuts,
  .find_best_cuts = find_best_cuts,
};
