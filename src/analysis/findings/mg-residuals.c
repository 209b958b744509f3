/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-residuals.h"

#include "analysis/findings/mg-quantile.h"

static double *
find_medians (const MgResiduals *self)
{
  guint n = MIN (self->n_peers, MG_SAMPLED_PEERS);
  g_autofree const double **rows = g_new (const double *, n);
  g_autofree double *column = g_new (double, n);
  double *medians = g_new (double, self->n_slices);

  for (guint i = 0; i < n; i++)
    rows[i] = mg_residuals_get_row (self, mg_peers_sample (i, self->n_peers));

  for (guint t = 0; t < self->n_slices; t++)
    {
      for (guint i = 0; i < n; i++)
        column[i] = rows[i][t + 1];
      medians[t] = mg_lower_median (column, n);
    }
  return medians;
}

MgResiduals *
mg_residuals_new (const MgPeers *peers, guint32 value)
{
  MgResiduals *self = g_new (MgResiduals, 1);
  g_autofree double *medians = NULL;

  self->n_peers = peers->n_peers;
  self->n_slices = peers->model->n_slices;
  self->running = g_new (double, self->n_peers *((gsize) self->n_slices + 1));
  for (guint peer = 0; peer < self->n_peers; peer++)
    mg_peers_read_shares (peers, peer, value, mg_residuals_get_row (self, peer) + 1);

  medians = find_medians (self);
  for (guint peer = 0; peer < self->n_peers; peer++)
    {
      double *row = mg_residuals_get_row (self, peer), sum = 0;

      row[0] = 0;
      for (guint t = 0; t < self->n_slices; t++)
        row[t + 1] = sum += row[t + 1] - medians[t];
    }
  return self;
}

void
mg_residuals_free (MgResiduals *self)
{
  g_free (self->running);
  g_free (self);
}

void
mg_residuals_negate (MgResiduals *self)
{
  gsize length = self->n_peers * ((gsize) self->n_slices + 1);

#pragma omp simd
  for (gsize i = 0; i < length; i++)
    self->running[i] = -self->running[i];
}

void
mg_residuals_subtract (MgResiduals *self, guint peer, MgWindow window, double level)
{
  double *row = mg_residuals_get_row (self, peer);

  for (guint t = window.first + 1; t <= self->n_slices && level != 0; t++)
    row[t] -= level * (MIN (t, window.end) - window.first);
}

double *
mg_residuals_dup_mean (const MgResiduals *self, const GArray *members)
{
  gsize length = (gsize) self->n_slices + 1;
  double *mean = g_new0 (double, length), weight = 1.0 / members->len;

  for (guint i = 0; i < members->len; i++)
    {
      const double *row = mg_residuals_get_row (self, g_array_index (members, guint32, i));

#pragma omp simd
      for (gsize t = 0; t < length; t++)
        mean[t] += weight * row[t];
    }
  return mean;
}
