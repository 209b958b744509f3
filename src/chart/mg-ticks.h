/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-format.h"

#define MG_MAX_TICKS 32

typedef struct
{
  double place; /* from 0 at the axis's start to 1 at its end */
  MgPhrase label;
} MgTick;

/* Round marks along an axis. A label is exactly the amount at its place, never a rounding of it. */
typedef struct
{
  MgTick ticks[MG_MAX_TICKS];
  guint n_ticks;
  const char *unit; /* of a time axis, or NULL */
  MgPhrase origin;  /* what the labels count from, where whole times would be too long; or empty */
} MgTicks;

typedef enum
{
  MG_SCALE_NUMBER,   /* with SI prefixes */
  MG_SCALE_WHOLE,    /* the same, never between whole numbers */
  MG_SCALE_PERCENT,  /* 1 is 100% */
  MG_SCALE_DURATION, /* in the clock's units */
} MgScaleKind;

typedef struct
{
  MgScaleKind kind;
  double min; /* below @max, and above 0 on a logarithmic scale */
  double max;
  gboolean logarithmic;
  const char *title; /* may be NULL */
} MgScale;

/* From 0 at the scale's minimum to 1 at its maximum. */
double mg_scale_get_place (const MgScale *self, double amount);

/* The finest ticks that are at least 1 / @most of the axis apart. */
void mg_ticks_for_scale (MgTicks *self, const MgScale *scale, const MgTimeFormat *format,
                         double most);
gboolean mg_ticks_need_origin (const MgTimeFormat *format, MgTime start, MgTime end);
/* The labels have no unit. */
void mg_ticks_for_time (MgTicks *self, const MgTimeFormat *format, MgTime start, MgTime end,
                        double most);
