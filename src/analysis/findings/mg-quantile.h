/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The number that a @share of the @n numbers lie below, interpolated. It reorders them. */
double mg_quantile (double *numbers, gsize n, double share);
