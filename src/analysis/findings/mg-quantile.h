/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The number that a @share of the @n numbers lie below, interpolated. It reorders them. */
double mg_quantile (double *numbers, gsize n, double share);

/* One of the numbers themselves, so that of two equal halves the lower is the norm. */
double mg_lower_median (double *numbers, gsize n);
