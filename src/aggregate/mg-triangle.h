/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-memory.h"

#include <string.h>

/* A table holds a number for each interval (first, last) of slices. It is cut into strips of
 * MG_LANES firsts. A strip has one vector for each last from its own first slice on, so every hot
 * loop walks forward over whole vectors. Lanes with first > last are padding. */
#define MG_LANES 8

static inline guint
mg_triangle_count_strips (guint n_slices)
{
  return (n_slices + MG_LANES - 1) / MG_LANES;
}

/* The length of an array that kernels index by slice edge. */
static inline gsize
mg_triangle_pad (guint n_slices)
{
  return ((gsize) mg_triangle_count_strips (n_slices) + 1) * MG_LANES;
}

/* Where the vector for @last lies in the strip that starts at the slice @base. */
static inline gsize
mg_triangle_locate (gsize n_slices, gsize base, gsize last)
{
  return base * n_slices - base * (base + MG_LANES) / 2 + last * MG_LANES;
}

static inline gsize
mg_triangle_index (guint n_slices, guint first, guint last)
{
  return mg_triangle_locate (n_slices, first - first % MG_LANES, last) + first % MG_LANES;
}

static inline gsize
mg_triangle_get_length (guint n_slices)
{
  return mg_triangle_locate (n_slices, (gsize) (mg_triangle_count_strips (n_slices) - 1) * MG_LANES,
                             n_slices);
}

static inline void
mg_triangle_add (double *sums, const double *table, guint n_slices)
{
  gsize length = mg_triangle_get_length (n_slices);

#pragma omp simd
  for (gsize i = 0; i < length; i++)
    sums[i] += table[i];
}

/* Zeros, aligned for vectors. Free them with g_aligned_free(). */
static inline double *
mg_vectors_new (gsize length)
{
  double *vectors = g_aligned_alloc (length, sizeof (double), MG_LANES * sizeof (double));
  gsize size = length * sizeof (double);

  return memset (mg_memory_expect_use (vectors, size), 0, size);
}

typedef double MgVectors;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgVectors, g_aligned_free)
