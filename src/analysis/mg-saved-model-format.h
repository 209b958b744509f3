/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A saved model is one line of text, the mark and the version, and then a little-endian GVariant in
 * a zlib stream. docs/files.md describes each member. */

#define MG_MODEL_MARK "MARGAY-MODEL "
#define MG_MODEL_VERSION 1

#define MG_MODEL_CLOCK_TYPE "(xxbxx)"    /* origin, ticks a unit, in seconds, start, end */
#define MG_MODEL_CONTAINER_TYPE "(ussb)" /* parent, name, type name, is a producer */
#define MG_MODEL_TYPE_TYPE "(sy)"        /* name, kind */
#define MG_MODEL_VALUE_TYPE "(usu)"      /* type, name, colour */
#define MG_MODEL_SERIES_TYPE "(duub)"    /* step, container, value, negative */
#define MG_MODEL_CAPACITY_TYPE "(sad)"   /* unit, cells */

/* As GVariant lays out MG_MODEL_SERIES_TYPE. */
typedef struct
{
  double step;
  guint32 container;
  guint32 value;
  guint8 negative;
  guint8 padding[7];
} MgSavedSeries;

enum
{
  MG_MODEL_OPERATOR,
  MG_MODEL_SLICES,
  MG_MODEL_CLOCK,
  MG_MODEL_CONTAINERS,
  MG_MODEL_TYPES,
  MG_MODEL_VALUES,
  MG_MODEL_SERIES,
  MG_MODEL_CAPACITIES,
  MG_MODEL_CELLS, /* in steps: all the high bytes and then all the low ones, which packs better */
  MG_MODEL_N_MEMBERS
};

#define MG_MODEL_TYPE                                                                              \
  "(su" MG_MODEL_CLOCK_TYPE "a" MG_MODEL_CONTAINER_TYPE "a" MG_MODEL_TYPE_TYPE                     \
  "a" MG_MODEL_VALUE_TYPE "a" MG_MODEL_SERIES_TYPE "a" MG_MODEL_CAPACITY_TYPE "ay)"

/* Of the GVariant. Its cells take four times as much once they are read. */
#define MG_MODEL_MAX_SIZE (1 << 30)
