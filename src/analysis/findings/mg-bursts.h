/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-peers.h"

/* These work on one row of n_slices + 1 running sums of residuals.
 *
 * A producer that is only late has too little of a value and then too much, as it catches up. So a
 * window's excess is net: from the highest sum shortly before it, to the lowest shortly after. */

typedef struct
{
  MgWindow window;
  /* The net excess over the square root of the length, which noise keeps alike for any length. */
  double strength;
} MgBurst;

double mg_running_get_net_mean (const double *running, guint n_slices, MgWindow window);
/* Starts to bring what that reads into the processor's cache. */
void mg_running_expect_net_mean (const double *running, guint n_slices, MgWindow window);

/* The level, of either sign, that the row keeps up nearly throughout; 0 if there is none. */
double mg_running_find_offset (const double *running, guint n_slices);

/* Scratch space for the two searches below. */
double *mg_bursts_new_scratch (guint n_slices);
/* Roughly the strongest window of at least @min_length, in time nearly linear in the slices. */
MgBurst mg_running_find_burst (const double *running, guint n_slices, guint min_length,
                               double *scratch);
/* Moves the ends of @window to where it is strongest. */
MgBurst mg_running_fit_burst (const double *running, guint n_slices, MgWindow window,
                              double *scratch);
