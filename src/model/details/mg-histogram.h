/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/details/mg-query.h"

#define MG_MAX_BINS 256

/* The durations of some instances, in ticks. */
typedef struct
{
  guint64 count;
  double total;
  MgTime shortest;
  MgTime longest;
} MgDurations;

/* A state value, or all the values of a link type. */
typedef struct
{
  guint32 value; /* for a link type, the first of them */
  MgDurations all;
  MgDurations *bins;
} MgHistogram;

/* Histograms with the same bins. */
typedef struct
{
  MgHistogram *histograms; /* by total time, the most first */
  guint n_histograms;
  guint n_left_out;

  /* Bins divide this range evenly, on the scale that was asked for. What lies below it, which is no
   * time or less on a logarithmic scale, is in the first bin. */
  double low;
  double high;
  guint n_bins;
} MgHistograms;

/* Of the @most that hold most time, with whole durations. There are fewer bins than @n_bins where
 * the clock is too coarse for them. */
MgHistograms *mg_histograms_new (const MgQuery *query, guint most, guint n_bins,
                                 gboolean logarithmic, MgProgress *progress, GError **error);
void mg_histograms_free (MgHistograms *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgHistograms, mg_histograms_free)
