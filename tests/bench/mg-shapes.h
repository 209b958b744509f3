/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Traces of usual and of awkward shapes, each at a tenth of its size too. */

#pragma once

#include "mg-generator.h"

typedef enum
{
  MG_SHAPE_ALL_KINDS = 1 << 0,
  MG_SHAPE_LINKS_ONLY = 1 << 1,
  MG_SHAPE_NESTED_RANKS = 1 << 2,
  MG_SHAPE_STARPU = 1 << 3,
} MgShapeFlags;

typedef struct
{
  guint n_states;
  guint n_ranks;
  guint n_values;
  guint depth;
  guint n_slices;
} MgShapeSize;

typedef struct
{
  const char *name;
  MgShapeSize sizes[2]; /* the small one, then the large one */
  MgShapeFlags flags;
} MgShape;

/* Ends with one that has no name. */
extern const MgShape mg_shapes[];

/* Writes a scratch file and returns its path. */
char *mg_shape_generate (const MgShape *self, const MgShapeSize *size);
