/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-peers.h"

#include "analysis/findings/mg-quantile.h"

#include <math.h>

/* An excess is the headline if it is at least this much of the largest shortfall. */
#define HEADLINE_SHARE 0.6

static double
get_sign (const MgModel *model, gsize series)
{
  return model->series[series].negative ? -1 : 1;
}

double
mg_window_sum (MgWindow window, const double *row)
{
  double sum = 0;

#pragma omp simd reduction(+ : sum)
  for (guint t = window.first; t < window.end; t++)
    sum += row[t];
  return sum;
}

/* Steps of the golden ratio spread evenly, and fall in with no pattern of ranks. */
guint
mg_peers_sample (guint index, guint n_peers)
{
  return n_peers > MG_SAMPLED_PEERS ? (guint) (fmod (index * (sqrt (5) - 1) / 2, 1) * n_peers)
                                    : index;
}

/* The mean over slices of what a peer has beyond the mean peer. */
static double
measure_diversity (const MgPeers *self)
{
  const MgModel *model = self->model;
  guint n = MIN (self->n_peers, MG_SAMPLED_PEERS);
  g_autofree double *distances = g_new0 (double, n);

  for (guint i = 0; i < n; i++)
    {
      guint32 p = self->producers[mg_peers_sample (i, self->n_peers)];

      for (gsize s = model->first_series[p]; s < model->first_series[p + 1]; s++)
        {
          const double *cells = mg_model_get_cells (model, s);
          const double *totals = self->totals + (gsize) model->series[s].value * model->n_slices;
          double beyond = 0, weight = get_sign (model, s) / self->n_peers;

          for (guint t = 0; t < model->n_slices; t++)
            beyond += cells[t] > 0 ? MAX (cells[t] - weight * totals[t], 0) : 0;
          distances[i] += beyond / mg_peers_get_scale (self, model->series[s].value);
        }
    }
  return mg_lower_median (distances, n) / model->n_slices;
}

MgPeers *
mg_peers_new (const MgModel *model, const GArray *producers)
{
  gsize n_slices = model->n_slices;
  MgPeers *self = g_new0 (MgPeers, 1);

  self->model = model;
  self->n_peers = producers->len;
  self->producers = g_memdup2 (producers->data, producers->len * sizeof (guint32));
  self->totals = g_new0 (double, model->n_values *n_slices);
  self->scales = g_new0 (double, model->n_axes);

  for (const guint32 *p = self->producers; p < self->producers + self->n_peers; p++)
    for (gsize s = model->first_series[*p]; s < model->first_series[*p + 1]; s++)
      {
        const double *cells = mg_model_get_cells (model, s);
        double *totals = self->totals + model->series[s].value * n_slices;
        double sign = get_sign (model, s);

#pragma omp simd
        for (gsize t = 0; t < n_slices; t++)
          totals[t] += sign * cells[t];
        self->scales[model->values[model->series[s].value].axis] +=
            mg_window_sum ((MgWindow){ 0, n_slices }, cells) / n_slices / self->n_peers;
      }

  for (guint axis = 0; axis < model->n_axes; axis++)
    if (model->selection->op->quantity == MG_QUANTITY_TIME)
      self->scales[axis] = mg_model_get_slice_duration (model);
    else if (self->scales[axis] == 0)
      self->scales[axis] = 1;
  self->diversity = measure_diversity (self);
  return self;
}

MgPeers *
mg_peers_new_everyone (const MgModel *model)
{
  g_autoptr (GArray) producers = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 p = 0; p < model->selection->n_producers; p++)
    g_array_append_val (producers, p);
  return mg_peers_new (model, producers);
}

void
mg_peers_free (MgPeers *self)
{
  g_free (self->producers);
  g_free (self->totals);
  g_free (self->scales);
  g_free (self);
}

double
mg_peers_get_scale (const MgPeers *self, guint32 value)
{
  return self->scales[self->model->values[value].axis];
}

void
mg_peers_read_shares (const MgPeers *self, guint peer, guint32 value, double *shares)
{
  const MgModel *model = self->model;
  const gsize *first_series = model->first_series + self->producers[peer];

  memset (shares, 0, model->n_slices * sizeof (double));
  for (gsize s = first_series[0]; s < first_series[1] && model->series[s].value <= value; s++)
    if (model->series[s].value == value)
      {
        const double *cells = mg_model_get_cells (model, s);
        double factor = get_sign (model, s) / mg_peers_get_scale (self, value);

#pragma omp simd
        for (guint t = 0; t < model->n_slices; t++)
          shares[t] += factor * cells[t];
      }
}

static int
compare_peaks (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *peaks = data;
  double x = peaks[*(const guint32 *) a], y = peaks[*(const guint32 *) b];

  return (x < y) - (x > y);
}

GArray *
mg_peers_dup_main_values (const MgPeers *self, guint limit)
{
  const MgModel *model = self->model;
  g_autofree double *peaks = g_new0 (double, model->n_values);
  GArray *values = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (const guint32 *p = self->producers; p < self->producers + self->n_peers; p++)
    for (gsize s = model->first_series[*p]; s < model->first_series[*p + 1]; s++)
      {
        guint32 value = model->series[s].value;
        double sum =
            mg_window_sum ((MgWindow){ 0, model->n_slices }, mg_model_get_cells (model, s));

        peaks[value] = MAX (peaks[value], sum / mg_peers_get_scale (self, value));
      }

  for (guint32 value = 0; value < model->n_values; value++)
    if (peaks[value] > 0)
      g_array_append_val (values, value);
  g_array_sort_with_data (values, compare_peaks, peaks);
  return g_array_set_size (values, MIN (values->len, limit));
}

static double
sum_value (const MgPeers *self, guint32 value, MgWindow window)
{
  return mg_window_sum (window, self->totals + (gsize) value * self->model->n_slices);
}

static void
consider (MgContrast *contrast, MgGap gap)
{
  MgGap *side = gap.share > gap.baseline ? &contrast->over : &contrast->under;

  if (mg_gap_get_size (&gap) > mg_gap_get_size (side))
    *side = gap;
}

MgContrast
mg_peers_contrast_members (const MgPeers *self, const GArray *members, MgWindow window)
{
  const MgModel *model = self->model;
  g_autofree double *sums = g_new0 (double, model->n_values);
  MgContrast contrast = { { MG_NONE }, { MG_NONE } };

  for (guint i = 0; i < members->len; i++)
    {
      guint32 p = self->producers[g_array_index (members, guint32, i)];

      for (gsize s = model->first_series[p]; s < model->first_series[p + 1]; s++)
        sums[model->series[s].value] +=
            get_sign (model, s) * mg_window_sum (window, mg_model_get_cells (model, s));
    }

  for (guint32 value = 0; value < model->n_values; value++)
    {
      double whole = mg_peers_get_scale (self, value) * mg_window_get_length (window);
      double rest = sum_value (self, value, window) - sums[value];

      /* What rounding leaves of nothing would be shown as a trace of something. */
      rest = ABS (rest) > 1e-12 * ABS (sums[value]) ? rest : 0;
      consider (&contrast, (MgGap){ value, sums[value] / whole / members->len,
                                    rest / whole / (self->n_peers - members->len) });
    }
  return contrast;
}

double
mg_peers_get_share (const MgPeers *self, guint32 value, MgWindow window)
{
  return sum_value (self, value, window) / mg_peers_get_scale (self, value) / self->n_peers /
         MAX (mg_window_get_length (window), 1);
}

/* @window against what lies within @reach of it. */
static MgGap
get_trend (const MgPeers *self, guint32 value, MgWindow window, guint reach)
{
  MgWindow before = { window.first - MIN (reach, window.first), window.first };
  MgWindow after = { window.end, MIN (window.end + reach, self->model->n_slices) };
  double n_before = mg_window_get_length (before), n_after = mg_window_get_length (after);
  double share = mg_peers_get_share (self, value, window);
  double around = n_before * mg_peers_get_share (self, value, before) +
                  n_after * mg_peers_get_share (self, value, after);

  return (MgGap){ value, share, n_before + n_after > 0 ? around / (n_before + n_after) : share };
}

double
mg_peers_get_rise (const MgPeers *self, guint32 value, MgWindow window)
{
  MgGap trend = { 0 };

  if (value != MG_NONE)
    trend = get_trend (self, value, window, (self->model->n_slices + 9) / 10);
  return trend.share - trend.baseline;
}

MgContrast
mg_peers_contrast_window (const MgPeers *self, MgWindow window)
{
  MgContrast contrast = { { MG_NONE }, { MG_NONE } };

  for (guint32 value = 0; value < self->model->n_values; value++)
    consider (&contrast, get_trend (self, value, window, self->model->n_slices));
  return contrast;
}

const MgGap *
mg_contrast_get_headline (const MgContrast *self)
{
  return mg_gap_get_size (&self->over) >= HEADLINE_SHARE * mg_gap_get_size (&self->under)
             ? &self->over
             : &self->under;
}
