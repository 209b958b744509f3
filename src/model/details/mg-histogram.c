/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/details/mg-histogram.h"

#include <math.h>
#include <string.h>

#include "util/mg-bytes.h"
#include "util/mg-parallel.h"

#define NO_DURATIONS ((MgDurations){ 0, 0, G_MAXINT64, G_MININT64 })
/* A range is never narrower than this share of its durations, so that equal ones get an axis. */
#define LEAST_SPREAD 0.1

/* Durations above the first bin's floor are keyed as a float with 11 bits of mantissa is. That is
 * much finer than the bins on either scale, so a table nearly always finds the very bin. */
#define KEY_BITS 11
#define N_KEYS (54 << KEY_BITS)

/* Unused entries after each worker's own, so that no two write to one cache line. */
#define N_SPARE 4
#define SPANS_AHEAD 128

typedef struct
{
  MgDurations all;
  MgTime shortest_positive;
} Extent;

/* What is not wanted is counted like the rest, in entries that nothing reads, since a branch on it
 * could not be predicted. */
typedef struct
{
  const MgTrace *trace;
  guint n_workers;
  guint32 *leaders; /* for each value, the one that stands for its histogram, or n_values */
  gsize n_extents;
  Extent *extents; /* [worker * n_extents + leader] */

  guint32 *rows; /* for each value, its first cell */
  guint n_bins;
  gsize n_cells;
  MgDurations *cells;             /* [worker * n_cells + row + bin] */
  MgTime floors[MG_MAX_BINS + 1]; /* the least duration of each bin */
  guint8 *guesses; /* for each key, a bin that is not past that of any of its durations */
} Counting;

static inline void
merge (MgDurations *self, const MgDurations *other)
{
  self->count += other->count;
  self->total += other->total;
  self->shortest = MIN (self->shortest, other->shortest);
  self->longest = MAX (self->longest, other->longest);
}

/* New extremes soon grow rare. */
G_ALWAYS_INLINE static inline void
add (MgDurations *self, MgTime duration)
{
  self->count++;
  self->total += duration;
  if (G_UNLIKELY (duration < self->shortest))
    self->shortest = duration;
  if (G_UNLIKELY (duration > self->longest))
    self->longest = duration;
}

G_ALWAYS_INLINE static inline MgTime
read_duration (const MgState *span)
{
  __builtin_prefetch (span + SPANS_AHEAD);
  return mg_state_get_end (span) - mg_state_get_start (span);
}

MG_BYTES_CLONES static void
measure_spans (const MgState *spans, gsize n_spans, guint worker, gpointer data)
{
  const Counting *job = data;
  const guint32 *leaders = job->leaders;
  Extent *extents = job->extents + worker * job->n_extents;

  for (const MgState *span = spans; span < spans + n_spans; span++)
    {
      Extent *extent = &extents[leaders[mg_state_get_value (span)]];
      MgTime duration = read_duration (span);

      add (&extent->all, duration);
      /* As unsigned numbers less one, those that are not positive are the greatest. */
      if (G_UNLIKELY ((guint64) duration - 1 < (guint64) extent->shortest_positive - 1))
        extent->shortest_positive = duration;
    }
}

G_ALWAYS_INLINE static inline guint
get_key (MgTime excess)
{
  union
  {
    double number;
    guint64 bits;
  } key = { MAX (excess, 0) + 1 };

  return (key.bits >> (52 - KEY_BITS)) - (1023 << KEY_BITS);
}

static guint8 *
dup_guesses (const Counting *job)
{
  guint8 *guesses = g_malloc (N_KEYS);

  for (guint bin = 0, key = 0; bin < job->n_bins; bin++)
    {
      guint end =
          bin + 1 < job->n_bins ? get_key (job->floors[bin + 1] - job->floors[0]) + 1 : N_KEYS;

      memset (guesses + key, bin, end - key);
      key = end;
    }
  return guesses;
}

MG_BYTES_CLONES static void
bin_spans (const MgState *spans, gsize n_spans, guint worker, gpointer data)
{
  const Counting *job = data;
  const guint32 *rows = job->rows;
  MgDurations *cells = job->cells + worker * job->n_cells;
  const guint8 *guesses = job->guesses;
  MgTime low = job->floors[0];

  for (const MgState *span = spans; span < spans + n_spans; span++)
    {
      MgDurations *row = cells + rows[mg_state_get_value (span)];
      MgTime duration = read_duration (span);
      gsize bin = guesses[get_key (duration - low)];

      /* What lies between a bin's extremes so far belongs there. */
      if (G_UNLIKELY (duration < row[bin].shortest || duration > row[bin].longest))
        while (job->floors[bin + 1] <= duration)
          bin++;
      add (&row[bin], duration);
    }
}

static guint32 *
dup_leaders (const MgQuery *query)
{
  const MgTrace *trace = query->trace;
  g_autofree guint32 *firsts = g_new0 (guint32, trace->n_types);
  guint32 *leaders = g_new (guint32, trace->n_values);

  for (guint32 v = trace->n_values; v-- > 0;)
    if (query->values[v] && trace->values[v].n_records > 0)
      firsts[trace->values[v].type] = v;
  for (guint32 v = 0; v < trace->n_values; v++)
    {
      guint32 type = trace->values[v].type;

      if (!query->values[v])
        leaders[v] = trace->n_values;
      else
        leaders[v] = trace->types[type].kind == MG_KIND_LINK ? firsts[type] : v;
    }
  return leaders;
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  double one = ((const MgHistogram *) a)->all.total;
  double two = ((const MgHistogram *) b)->all.total;

  return (one < two) - (one > two);
}

static void
choose_histograms (MgHistograms *self, Counting *job, guint most)
{
  guint32 n_values = job->trace->n_values;
  GArray *found = g_array_new (FALSE, FALSE, sizeof (MgHistogram));

  for (guint32 v = 0; v < n_values; v++)
    {
      Extent *sum = &job->extents[v];

      for (gsize worker = 1; worker < job->n_workers; worker++)
        {
          const Extent *other = &sum[worker * job->n_extents];

          merge (&sum->all, &other->all);
          sum->shortest_positive = MIN (sum->shortest_positive, other->shortest_positive);
        }
      if (sum->all.count > 0)
        g_array_append_vals (found, &(MgHistogram){ v, sum->all }, 1);
    }
  g_array_sort (found, compare_totals);
  self->n_histograms = MIN (found->len, most);
  self->n_left_out = found->len - self->n_histograms;
  self->histograms = (MgHistogram *) g_array_free (found, FALSE);
}

static void
place_bins (MgHistograms *self, Counting *job, guint n_bins, gboolean logarithmic)
{
  MgTime low = G_MAXINT64;
  MgTime high = 1;

  for (guint i = 0; i < self->n_histograms; i++)
    {
      const Extent *extent = &job->extents[self->histograms[i].value];

      low = MIN (low, logarithmic ? extent->shortest_positive : extent->all.shortest);
      high = MAX (high, extent->all.longest);
    }
  /* A linear axis starts at zero where that costs little room. */
  if (!logarithmic && low > 0 && low < high / 4)
    low = 0;
  self->low = fmin (low, floor (high * (1 - LEAST_SPREAD)));
  self->low = logarithmic ? fmax (self->low, 1) : self->low;
  self->high = high + 1;
  self->n_bins = job->n_bins = fmin (CLAMP (n_bins, 1, MG_MAX_BINS), self->high - self->low);

  for (guint bin = 0; bin <= MG_MAX_BINS; bin++)
    {
      double place = (double) bin / self->n_bins;

      job->floors[bin] = G_MAXINT64;
      if (bin < self->n_bins)
        job->floors[bin] =
            ceil (logarithmic ? self->low * pow (self->high / self->low, place)
                              : self->low + (self->high - self->low) * bin / self->n_bins);
    }
}

static guint32 *
dup_rows (const MgHistograms *self, const Counting *job)
{
  guint32 n_values = job->trace->n_values;
  g_autofree guint32 *of_leader = g_new (guint32, n_values + 1);
  guint32 *rows = g_new (guint32, n_values);

  for (guint32 v = 0; v <= n_values; v++)
    of_leader[v] = self->n_histograms * self->n_bins;
  for (guint i = 0; i < self->n_histograms; i++)
    of_leader[self->histograms[i].value] = i * self->n_bins;
  for (guint32 v = 0; v < n_values; v++)
    rows[v] = of_leader[job->leaders[v]];
  return rows;
}

static gboolean
fill_bins (MgHistograms *self, Counting *job, const MgQuery *query, MgProgress *progress,
           GError **error)
{
  g_autofree guint32 *rows = dup_rows (self, job);
  g_autofree guint8 *guesses = dup_guesses (job);
  g_autofree MgDurations *cells = NULL;

  job->guesses = guesses;
  job->rows = rows;
  job->n_cells = (gsize) (self->n_histograms + 1) * self->n_bins + N_SPARE;
  job->cells = cells = g_new (MgDurations, job->n_cells * job->n_workers);
  for (gsize i = 0; i < job->n_cells * job->n_workers; i++)
    cells[i] = NO_DURATIONS;
  if (!mg_query_visit_spans (query, job->n_workers, bin_spans, job, progress, error))
    return FALSE;

  for (gsize i = job->n_cells; i < job->n_cells * job->n_workers; i++)
    merge (&cells[i % job->n_cells], &cells[i]);
  for (guint i = 0; i < self->n_histograms; i++)
    self->histograms[i].bins = g_memdup2 (cells + i * self->n_bins, self->n_bins * sizeof *cells);
  return TRUE;
}

MgHistograms *
mg_histograms_new (const MgQuery *query, guint most, guint n_bins, gboolean logarithmic,
                   MgProgress *progress, GError **error)
{
  const MgTrace *trace = query->trace;
  guint n_workers = mg_parallel_get_n_threads ();
  gsize n_extents = trace->n_values + 1 + N_SPARE;
  g_autoptr (MgHistograms) self = g_new0 (MgHistograms, 1);
  g_autofree guint32 *leaders = dup_leaders (query);
  g_autofree Extent *extents = g_new (Extent, n_workers * n_extents);
  Counting job = { trace, n_workers, leaders, n_extents, extents };

  for (gsize i = 0; i < n_workers * n_extents; i++)
    extents[i] = (Extent){ NO_DURATIONS, G_MAXINT64 };
  if (!mg_query_visit_spans (query, n_workers, measure_spans, &job, progress, error))
    return NULL;

  choose_histograms (self, &job, most);
  place_bins (self, &job, n_bins, logarithmic);
  if (self->n_histograms > 0 && !fill_bins (self, &job, query, progress, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
mg_histograms_free (MgHistograms *self)
{
  for (guint i = 0; i < self->n_histograms; i++)
    g_free (self->histograms[i].bins);
  g_free (self->histograms);
  g_free (self);
}
