/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "chart/mg-chart.h"

/* The colours and measures that follow from a look. */
typedef struct
{
  MgColor background;
  MgColor ink;     /* text that matters */
  MgColor dim_ink; /* tick labels and notes */
  MgColor rule;    /* axis lines and ticks */
  MgColor grid;
  MgColor panel; /* a quiet fill, just off the background */
  MgColor other; /* what stands for several values */
  MgColor accent;
  gboolean high_contrast;

  double scale;
  double line; /* the width of a thin line, and of the gap between two parts */
  double em;   /* the size of normal text */
  char family[128];
} MgTheme;

/* @width is the chart's. */
void mg_theme_init (MgTheme *self, const MgLook *look, double width);

/* The nearest edge between device pixels. */
static inline double
mg_theme_snap (const MgTheme *self, double length)
{
  return floor (length * self->scale + 0.5) / self->scale;
}

/* The rectangle between two corners, with its edges snapped. */
MgRect mg_theme_snap_box (const MgTheme *self, double left, double top, double right,
                          double bottom);

/* A ramp for amounts from 0 to 1, from the panel's colour to a hot one. Its lightness runs one way,
 * so it reads in grey too. */
MgColor mg_theme_get_heat (const MgTheme *self, double amount);

static inline gboolean
mg_rect_contains (const MgRect *self, double x, double y)
{
  return x >= self->x && x < self->x + self->width && y >= self->y && y < self->y + self->height;
}
